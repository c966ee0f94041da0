"""Featured article candidates."""
