"""Importing and exporting alarms, as JSON or iCalendar."""
