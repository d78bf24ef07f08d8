"""What needs a teacher today, across all their classes."""
