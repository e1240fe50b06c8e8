"""Starts a confined process for each submission, from a warm server."""
