"""What `sync` and `describe` would edit. Nothing here reads or writes a file."""
