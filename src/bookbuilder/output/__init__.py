"""From what was built to its place on disk, without harm to what is there."""
