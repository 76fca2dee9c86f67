//! Play without a display.
