"""Short-lived child programs. They hold the heavy libraries, so the daemon does not."""
