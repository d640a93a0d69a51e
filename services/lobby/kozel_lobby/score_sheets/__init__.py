"""The score sheets of real tables at a tournament, and the printed codes that open them."""
