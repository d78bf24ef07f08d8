"""Files in and out: the bank file, tables, and other programs' formats."""
