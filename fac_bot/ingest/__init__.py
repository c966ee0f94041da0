"""Brings closed discussions into the store, from a wiki, a dump or a data set."""
