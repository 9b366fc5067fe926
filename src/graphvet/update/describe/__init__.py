"""What `describe` would edit: the prose that needs writing, its code, and the edits that answers make."""
