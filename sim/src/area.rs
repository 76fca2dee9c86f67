//! Axis-aligned rectangles in the plane.

use glam::Vec2;

/// A rectangle that includes its edges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    /// The corner with the lowest coordinates.
    pub min: Vec2,
    /// The corner with the highest coordinates.
    pub max: Vec2,
}

impl Area {
    /// The whole plane.
    pub const EVERYWHERE: Self = Self { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

    /// The rectangle that reaches `reach` each way from `centre`.
    pub fn around(centre: Vec2, reach: Vec2) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    /// This rectangle with `margin` added on every side.
    pub fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The rectangle's centre.
    pub fn centre(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether `point` is inside or on an edge.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        Self { min: point, max: point }.overlaps(self)
    }

    /// Whether the two rectangles share any point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        // `&` avoids branches: in a search, the processor could predict none of these four tests.
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }
}
