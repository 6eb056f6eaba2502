"""What the board games for two share: the search, the taking of turns, and the table around the board."""
