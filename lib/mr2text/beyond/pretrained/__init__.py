"""Pretrained language models as proposers: tuned, prompted, or behind a server."""
