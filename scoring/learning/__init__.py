"""A pupil's record over time, with learning and forgetting."""
