"""Times, files, words and errors: what every layer needs."""
