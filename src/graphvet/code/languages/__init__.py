"""One module per language, behind the interface in `base`."""
