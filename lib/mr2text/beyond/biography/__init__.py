"""Biographies: what a person's record supports, how it is worded, and the check of a text."""
