//! The software renderer of framelab: sprites, a draw list and pixels.
