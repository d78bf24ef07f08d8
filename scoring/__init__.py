"""The mathematics of Bayes-net testing. No Django, no files, no clock."""
