"""The sentence planner and the linguistic realiser."""
