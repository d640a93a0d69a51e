"""The rules of a tournament. Pure: each function changes the Event that it is given, and takes its time."""
