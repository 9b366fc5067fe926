"""The stored formats: dialects to the typed graph, edits to JSON patches, upstream's loader and the sidecar files."""
