"""Learning platforms: who handed in what, and the gradebook that takes their marks."""
