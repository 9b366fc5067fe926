"""Facts about the code: its tree, scope, history, definitions and imports."""
