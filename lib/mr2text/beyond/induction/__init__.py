"""A domain from examples, and the methods that suit such a domain.

Start with `induce`, which takes the steps in turn.
"""
