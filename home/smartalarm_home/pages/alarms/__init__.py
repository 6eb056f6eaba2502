"""The list of alarms, the page of one alarm, and timers."""
