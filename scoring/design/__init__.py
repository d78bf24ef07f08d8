"""Judging and building tests before anyone sits them."""
