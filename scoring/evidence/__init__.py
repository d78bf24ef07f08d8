"""Hypotheses, weights of evidence, verdicts and balance sheets."""
