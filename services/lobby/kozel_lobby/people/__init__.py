"""Friends, mutes and blocks, standing pairs, and invitations."""
