"""The report, and its three forms: the wiki page, the JSON subpage and the terminal view."""
