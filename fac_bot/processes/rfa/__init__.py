"""Requests for adminship and bureaucratship."""
