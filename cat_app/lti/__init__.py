"""LTI 1.3: launches from a learning platform, its roster, and grades back to it."""
