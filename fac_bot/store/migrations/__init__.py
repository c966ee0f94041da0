"""The steps from each format of the database to the next. A released one is never changed."""
