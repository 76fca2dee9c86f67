//! A libretro core as a console for framelab.
