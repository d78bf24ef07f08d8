"""Published banks learn from their pupils, and keep a record of how well they predict them."""
