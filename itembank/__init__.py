"""What authors make: banks of tasks, their checks, files and releases."""
