"""The Smart Alarm daemon."""

__version__ = "0.1.0"
