"""The slot aligner of §3.3: what a text says, and how that differs from its MR."""
