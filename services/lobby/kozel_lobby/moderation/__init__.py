"""Reports, and what moderators do about them. A mute, a ban or a renaming is made in `sanctions`."""
