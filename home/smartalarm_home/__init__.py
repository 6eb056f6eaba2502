"""The home window, where alarms are set without commands."""
