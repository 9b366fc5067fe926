"""What the code says according to tools that share nothing with graphvet. Nothing here may import graphvet."""
