"""A bank as plain values: its schema, and its translation into the engine's terms."""
