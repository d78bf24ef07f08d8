"""A teacher's own checks and worksheets, made from the map of a class's course."""
