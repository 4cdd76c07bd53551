"""The faithful method: more drafts, a guard on every word, and a choice by consensus.

Start with `method`. `planning` does the same for the planner and realiser.
"""
