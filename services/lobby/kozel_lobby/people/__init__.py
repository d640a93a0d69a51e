"""Friends, pairs and invitations."""
