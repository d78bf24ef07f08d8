"""Choosing the next task, and deciding when to stop."""
