"""The one reading of English, for every room below. It knows no domain.

Start with `words`. Then `sentences`, `negation` and `grammar`, and `plain` for a fact's sentence.
"""
