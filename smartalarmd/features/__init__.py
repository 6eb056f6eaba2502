"""Each feature has a folder, with its rules, service, handlers, check and worker. See `all.py`."""
