"""Code shared by the users of the protos: errors, paging, and conversions to and from the engine."""
