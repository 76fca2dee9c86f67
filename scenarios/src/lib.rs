//! The scenario files of framelab, and the game that each one assembles.
