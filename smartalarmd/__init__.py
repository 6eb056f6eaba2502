"""The Smart Alarm daemon."""

__version__ = "0.2.0"
