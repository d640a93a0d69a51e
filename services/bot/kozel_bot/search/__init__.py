"""The code that numba compiles: the rules on bit masks, sampling the hidden tiles, and playing deals out."""
