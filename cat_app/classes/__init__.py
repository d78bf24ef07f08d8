"""Teachers, classes, examinees and assignments."""
