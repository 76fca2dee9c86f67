//! Shows what a mod costs each frame of a Dead Cells-like game loop.
