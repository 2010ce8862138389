"""Finds a note's secret passages and takes them out, before anything else reads it.

`comments` cuts the text, with `regions` and `elements`; `passages` cuts the tree of blocks that is
left; `markers` says which names count. Of two possible readings, the one that hides more is taken.
"""
