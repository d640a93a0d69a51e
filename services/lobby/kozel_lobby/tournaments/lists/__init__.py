"""Entry lists: a file becomes a grid (`layout`), which the organiser may edit, and a grid pairs (`reading`).

The layout is a guess, and may be wrong. The reading guesses nothing, and marks what is not plainly names.
"""
