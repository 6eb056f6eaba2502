"""Alarms: their records and schedules, the agenda, and the changes that can be made to them."""
