"""One folder per game, beside what the games share."""
