"""Background jobs and their pages."""
