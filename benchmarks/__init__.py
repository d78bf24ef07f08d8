"""Measurements of Centiban beside its peers. See docs/performance.md."""
