"""Desai, Liu and Mullings (2014), on predicting RfAs from voters and the talk graph."""
