"""Applying fixes: from edits to patches, pass by pass to a fixed point."""
