"""Learning from responses: estimation, fit, reliability, comparison and population models."""
