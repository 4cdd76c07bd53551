"""Biographies: what a person's record supports, how it is worded, and the check of a text.

Start with `script`, through which the planner uses the rest. `checker` stands apart.
"""
