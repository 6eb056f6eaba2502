"""The editor of an alarm, and the pickers that the settings and the calendars share with it."""
