"""The games, and the window and terminal that they are played in."""
