"""Practice: what a pupil should learn next, the rounds in which they do, and the teacher's view."""
