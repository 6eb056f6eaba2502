"""The live ring: its state, its transitions, and what it wants of the desktop."""
