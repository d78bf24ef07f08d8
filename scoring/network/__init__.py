"""Variables, distributions, the junction tree and beliefs."""
