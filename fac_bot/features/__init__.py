"""What every process computes from stances and records."""
