"""Reading iCalendar as programs really write it. The workers of several features share this."""
