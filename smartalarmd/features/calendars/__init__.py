"""Calendars that are followed, so that their shifts ring."""
