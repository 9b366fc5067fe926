"""The rules: each file holds one rule's check, fix and explanation."""
