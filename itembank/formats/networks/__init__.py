"""Bayesian networks in other programs' files."""
