"""What `init` offers to a repository: one module for each offer."""
