"""Invented, model-labelled sentences and nominations, and the commands that use them."""
