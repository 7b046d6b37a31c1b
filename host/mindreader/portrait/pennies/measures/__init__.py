"""The parts of a portrait, a file each."""
