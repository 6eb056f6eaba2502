"""Saying the time and the alarm's name over the sound."""
