"""The HTTP API: thin callers of the functions that the pages call."""
