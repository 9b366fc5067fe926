"""The optional review, in which a model judges the prose of a graph against the code."""
