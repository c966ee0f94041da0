"""Saved models, and scoring with them."""
