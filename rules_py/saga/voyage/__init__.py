"""A whole trip: what it should earn, what may go wrong, and flying it."""
