"""The judges that choose among a pretrained model's drafts."""
