"""Delexicalisation (§4.1): placeholders for values, and the way back to a text."""
