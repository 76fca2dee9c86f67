//! The host game of framelab: a level, a hero, enemies, a camera and a HUD.
