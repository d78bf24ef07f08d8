"""A head of department’s view of many classes, and the move to a new school year."""
