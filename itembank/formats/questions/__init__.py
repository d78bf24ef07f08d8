"""Questions in other programs' files. Each reader translates into the bank's own types."""
