"""Measurements. Nothing here passes or fails: docs/performance.md has the method and the figures."""
