"""All that other programs need from the daemon. Standard library only, and quick to import."""
