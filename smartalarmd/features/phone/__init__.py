"""A phone that goes off if a ring is not answered."""
