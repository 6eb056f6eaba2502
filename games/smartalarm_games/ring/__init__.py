"""What surrounds a game during an alarm, in the window and in the terminal."""
