"""The second source, as it describes itself: a sentence planner and a linguistic realiser.

Start with `chain`, the planner. `realiser` words its plans, and `writing` joins the two.
"""
