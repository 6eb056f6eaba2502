"""Public holidays and leave, on which an alarm can stay silent."""
