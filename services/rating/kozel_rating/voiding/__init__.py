"""Carries out the voidings that the lobby has logged, and undoes them."""
