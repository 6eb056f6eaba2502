"""The user's own flash cards, from which the quiz asks."""
