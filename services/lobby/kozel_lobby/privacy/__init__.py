"""A player's data as a whole: exporting it, erasing it, and deleting what is old."""
