"""The judges of any text against any data.

Start with `facts`, then `words`, which needs no model, and `entailment`.
"""
