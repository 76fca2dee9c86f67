//! Rectangles of whole pixels.

/// A rectangle of pixels. It is empty unless both its sides are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The leftmost column.
    pub x: i32,
    /// The top row.
    pub y: i32,
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
}

impl Rect {
    /// The rectangle with its top left corner at `x`, `y`.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The first column past the right edge.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row past the bottom edge.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// The pixels in both rectangles, or `None` if they share none.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.right().min(other.right());
        let bottom = self.bottom().min(other.bottom());
        (x < right && y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }

    /// Whether the pixel at `x`, `y` is inside.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// The number of pixels inside.
    #[inline]
    pub fn area(self) -> u64 {
        self.width.max(0) as u64 * self.height.max(0) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rectangles_that_only_touch_share_nothing() {
        let square = Rect::new(0, 0, 4, 4);
        assert_eq!(square.intersection(Rect::new(4, 0, 4, 4)), None);
        assert_eq!(square.intersection(Rect::new(3, -1, 4, 3)), Some(Rect::new(3, 0, 1, 2)));
    }

    #[test]
    fn negative_and_huge_sides_do_not_overflow() {
        let square = Rect::new(0, 0, 4, 4);
        assert_eq!(Rect::new(0, 0, -2, -2).area(), 0);
        assert_eq!(square.intersection(Rect::new(3, 3, -2, -2)), None);
        let huge = Rect::new(2, 2, i32::MAX, i32::MAX);
        assert_eq!(square.intersection(huge), Some(Rect::new(2, 2, 2, 2)));
    }
}
