"""A quality gate for Understand-Anything knowledge graphs."""
