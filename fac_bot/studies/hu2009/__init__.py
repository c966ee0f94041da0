"""Hu, Lim and Krishnan (2009), on predicting the outcome of featured article nominations."""
