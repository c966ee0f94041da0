"""The steps of one cycle: watch the wiki, track the discussions, publish the report."""
