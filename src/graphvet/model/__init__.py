"""The typed graph, its vocabulary and ids; findings, fixes and reports."""
