"""Each feature, defined once for polling, training and the studies."""
