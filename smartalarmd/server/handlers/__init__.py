"""One handler for each request. A handler reads the request, calls the core, and returns a view."""

from smartalarmd.server.handlers import (  # noqa: F401
    alarms,
    cards,
    days_off,
    exchanging,
    following,
    phone,
    queries,
    ringing,
    settings,
    sounds,
)
