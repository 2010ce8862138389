"""Finds a note's secret passages and takes them out, before anything else reads it.

`comments` cuts the text, `passages` cuts the tree of blocks that is left, and `markers` says
which names count. Where two readings are possible, the one that hides more is taken.
"""
