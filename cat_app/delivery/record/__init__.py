"""Each pupil's record in a course, which tests start from and feed."""
