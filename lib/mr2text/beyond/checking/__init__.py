"""The judges of any text against any data.

A `record` is read into `facts`, and a text into `claims`. `evidence` gathers what code can hold
against each clause, and `weighing` decides. Start with `words`, the judge that needs no model;
`entailment` and `served` add one.
"""
