"""A second route to every answer: for each template, a function of its id that takes a `Seen`."""
