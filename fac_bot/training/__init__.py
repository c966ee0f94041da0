"""Fitting, backtests and the choice of a model."""
