//! The frame loop, used as a game and a mod would use it.

#![cfg(test)]

mod frames;
mod heaps;
mod hooks;
mod lanes;
mod observer;
mod processes;
mod quadtree;
mod support;
