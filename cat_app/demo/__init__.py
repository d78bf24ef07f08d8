"""The demo: two banks, a simulated class, and a test that any visitor may try."""
