"""Puts the parts together: the cycle, the daemon, the weekly job and health."""
