//! The mod that framelab measures: a guest hero from a hidden console.
