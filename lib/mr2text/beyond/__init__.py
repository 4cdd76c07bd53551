"""All that writes or judges and is in neither source. No room above imports from here.

In order: `faithful`, `induction`, `biography`, `checking`, `pretrained`.
"""
