"""The home and the settings."""
