"""The state that the pages and the tray share. It knows nothing of Qt, and no method waits for the daemon."""
