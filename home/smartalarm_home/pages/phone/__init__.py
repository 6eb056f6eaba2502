"""The phone as a backup."""
