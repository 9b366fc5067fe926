"""check, fix and diff from end to end."""
