"""Wikitext to comments and threads. Pure: no I/O and no clock."""
