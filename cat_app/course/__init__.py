"""Offering the maths course that comes with Centiban, and installing it in the background."""
