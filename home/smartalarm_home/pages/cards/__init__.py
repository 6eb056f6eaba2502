"""The errand's cards."""
