//! The pixel art of framelab's host game.
