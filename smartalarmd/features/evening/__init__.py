"""Around the night: a word at bedtime, and an offer to whoever is up before the alarm."""
