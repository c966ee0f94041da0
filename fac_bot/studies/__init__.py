"""The two papers' experiments, and every plot. Nothing in the daemon's path imports this."""
