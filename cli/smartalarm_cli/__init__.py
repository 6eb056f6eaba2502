"""The `alarm` command."""
