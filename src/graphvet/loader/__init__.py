"""The four stages that tell what upstream's dashboard makes of a file."""
