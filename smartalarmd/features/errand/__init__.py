"""A paper card in another room, whose codes end a ring."""
