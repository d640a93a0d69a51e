"""A table as pure logic: a command and the time go in; entries to store and frames to send come out."""
