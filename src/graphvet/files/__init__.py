"""Finding, decoding, editing and writing graph files."""
