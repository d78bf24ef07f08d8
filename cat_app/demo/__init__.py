"""The demo: simulated classes in the maths course, a small example, and tests for visitors."""
