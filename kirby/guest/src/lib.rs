//! The guest game of framelab, for the host and for the DS.
