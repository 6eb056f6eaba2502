"""One handler for each request. A handler reads the request, calls the core, and returns a view."""

from smartalarmd.server.handlers import alarms, queries, ringing, settings, sounds  # noqa: F401
