"""Jumps: how long they take, plotting them, and what goes wrong."""
