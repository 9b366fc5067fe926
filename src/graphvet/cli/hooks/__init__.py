"""What an agent is told after it has written or read a graph, and when its session starts."""
