"""Calendars and holidays, turned into plain dates and instants for the daemon."""
