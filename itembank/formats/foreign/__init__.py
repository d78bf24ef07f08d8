"""What the readers of other programs' questions and networks share."""
