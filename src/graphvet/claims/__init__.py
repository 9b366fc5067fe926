"""Judging single claims against one state of the code. Nothing here knows about graphs or findings."""
