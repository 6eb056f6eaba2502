"""The rules, with no I/O and no clock: every function is told the time."""
