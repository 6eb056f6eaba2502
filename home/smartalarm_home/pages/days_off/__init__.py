"""Days off and leave."""
