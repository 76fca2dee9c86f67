//! A picture being painted, and the strokes that work in whole pixels.

use framelab_render_soft::{Colour, Image, Rect};

use super::{Ramp, mix, palette::INK};

/// An image whose coordinates are measured from its pivot. Strokes outside it are dropped.
#[derive(Clone)]
pub(crate) struct Canvas {
    image: Image,
    pivot: (i32, i32),
    /// The least and greatest painted pixel of the image, so empty space is never searched.
    painted: ((i32, i32), (i32, i32)),
    trims: bool,
    /// Whether a stroke that leaves by one edge comes back by the other: across, and down.
    wraps: (bool, bool),
}

impl Canvas {
    /// A canvas with its pivot at the top left corner.
    pub(crate) fn new(width: i32, height: i32) -> Self {
        Self::with_pivot(width, height, (0, 0))
    }

    /// A canvas with its pivot at the middle of the bottom edge, where `y` is 0.
    pub(crate) fn standing(width: i32, height: i32) -> Self {
        Self::with_pivot(width, height, (width / 2, height))
    }

    pub(crate) fn centred(width: i32, height: i32) -> Self {
        Self::with_pivot(width, height, (width / 2, height / 2))
    }

    /// Like [`Self::new`], but the sprite keeps this size, for layouts that rely on it.
    pub(crate) fn exact(width: i32, height: i32) -> Self {
        Self { trims: false, ..Self::new(width, height) }
    }

    /// A canvas whose copies join side by side.
    pub(crate) fn strip(width: i32, height: i32) -> Self {
        Self { wraps: (true, false), ..Self::new(width, height) }
    }

    /// A canvas whose copies join on all four sides.
    pub(crate) fn seamless(width: i32, height: i32) -> Self {
        Self { wraps: (true, true), ..Self::new(width, height) }
    }

    fn with_pivot(width: i32, height: i32, pivot: (i32, i32)) -> Self {
        let (image, painted) = (Image::new(width, height), ((width, height), (-1, -1)));
        Self { image, pivot, painted, trims: true, wraps: (false, false) }
    }

    /// The image's pixel for a point measured from the pivot.
    #[inline]
    fn locate(&self, x: i32, y: i32) -> (i32, i32) {
        let wrapped = |at: i32, wraps: bool, length: i32| {
            if wraps && !(0..length).contains(&at) { at.rem_euclid(length) } else { at }
        };
        (
            wrapped(x + self.pivot.0, self.wraps.0, self.image.width()),
            wrapped(y + self.pivot.1, self.wraps.1, self.image.height()),
        )
    }

    #[inline]
    pub(crate) fn get(&self, x: i32, y: i32) -> Colour {
        let (x, y) = self.locate(x, y);
        self.image.get(x, y)
    }

    /// Replaces one pixel.
    #[inline]
    pub(crate) fn set(&mut self, x: i32, y: i32, colour: Colour) {
        let (x, y) = self.locate(x, y);
        if Rect::new(0, 0, self.image.width(), self.image.height()).contains(x, y) {
            self.image.set(x, y, colour);
            let (least, most) = self.painted;
            self.painted = ((least.0.min(x), least.1.min(y)), (most.0.max(x), most.1.max(y)));
        }
    }

    /// Blends `colour` over one pixel.
    #[inline]
    pub(crate) fn dot(&mut self, x: i32, y: i32, colour: Colour) {
        match colour.alpha() {
            255 => self.set(x, y, colour),
            _ if colour == Colour::CLEAR => {}
            _ => self.set(x, y, colour.over(self.get(x, y))),
        }
    }

    /// Blends `colour_at(x, y)` over each pixel of `area`.
    #[inline]
    pub(crate) fn shade(&mut self, area: Rect, colour_at: impl Fn(i32, i32) -> Option<Colour>) {
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                if let Some(colour) = colour_at(x, y) {
                    self.dot(x, y, colour);
                }
            }
        }
    }

    pub(crate) fn rect(&mut self, x: i32, y: i32, width: i32, height: i32, colour: Colour) {
        self.shade(Rect::new(x, y, width, height), |_, _| Some(colour));
    }

    /// Blends `picture` over the canvas, with its top left corner at the pivot.
    pub(crate) fn paste(&mut self, picture: &Image) {
        let area = Rect::new(0, 0, picture.width(), picture.height());
        self.shade(area, |x, y| Some(picture.get(x, y)));
    }

    /// A rectangle with bevelled edges, lit from the top left.
    pub(crate) fn block(&mut self, x: i32, y: i32, width: i32, height: i32, ramp: Ramp) {
        self.rect(x, y, width, height, ramp.base);
        self.rect(x, y, 1, height, mix(ramp.base, ramp.light, 60));
        self.rect(x + width - 1, y, 1, height, ramp.shade);
        self.rect(x, y + height - 1, width, 1, ramp.shade);
        self.rect(x, y, width, 1, ramp.light);
    }

    /// Paints pixel art whose rows are the words of `art`. `0` to `4` are the tones of the first
    /// ramp, `a` to `e` of the second and `A` to `E` of the third; `#` is ink and `.` is nothing.
    pub(crate) fn stamp(&mut self, left: i32, top: i32, art: &str, ramps: &[Ramp]) {
        for (y, row) in (top..).zip(art.split_whitespace()) {
            for (x, symbol) in (left..).zip(row.bytes()) {
                let colour = match symbol {
                    b'0'..=b'4' => ramps[0].tone((symbol - b'0').into()),
                    b'a'..=b'e' => ramps[1].tone((symbol - b'a').into()),
                    b'A'..=b'E' => ramps[2].tone((symbol - b'A').into()),
                    b'#' => INK,
                    _ => continue,
                };
                self.set(x, y, colour);
            }
        }
    }

    /// Draws a dark line around everything opaque, in a hue borrowed from what it borders.
    pub(crate) fn outlined(mut self) -> Self {
        let ((left, top), (right, bottom)) = self.painted;
        let mut line = Vec::new();
        for y in top - 1..=bottom + 1 {
            for x in (left - 1..=right + 1).filter(|&x| self.image.get(x, y).alpha() < 255) {
                let beside = [(x, y + 1), (x + 1, y), (x - 1, y), (x, y - 1)];
                let mut beside = beside.into_iter().map(|(x, y)| self.image.get(x, y));
                if let Some(inside) = beside.find(|colour| colour.alpha() == 255) {
                    line.push((x - self.pivot.0, y - self.pivot.1, mix(INK, inside, 14)));
                }
            }
        }
        for (x, y, colour) in line {
            self.set(x, y, colour);
        }
        self
    }

    /// The whole picture, untrimmed.
    pub(crate) fn into_image(self) -> Image {
        self.image
    }

    /// The painted part of the picture, and the pivot's place in it.
    pub(crate) fn into_sprite(self) -> (Image, (i32, i32)) {
        if !self.trims {
            return (self.image, self.pivot);
        }
        let ((left, top), (right, bottom)) = self.painted;
        let pixel = |x, y| self.image.get(left + x, top + y);
        let sprite = Image::from_fn(right - left + 1, bottom - top + 1, pixel);
        (sprite, (self.pivot.0 - left, self.pivot.1 - top))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn trimming_keeps_pixels_where_they_were_about_the_pivot() {
        let mut canvas = Canvas::standing(20, 20);
        canvas.dot(3, -5, Colour::WHITE);
        let (sprite, pivot) = canvas.outlined().into_sprite();
        assert_eq!((sprite.width(), sprite.height()), (3, 3));
        assert_eq!(sprite.get(pivot.0 + 3, pivot.1 - 5), Colour::WHITE);
        assert_eq!(sprite.get(0, 0), Colour::CLEAR, "an outline has no corners");
    }

    #[test]
    fn a_strip_wraps_across_and_a_seamless_canvas_both_ways() {
        for (mut canvas, corner) in
            [(Canvas::strip(4, 4), Colour::CLEAR), (Canvas::seamless(4, 4), Colour::WHITE)]
        {
            canvas.rect(-1, -1, 2, 2, Colour::WHITE);
            let image = canvas.into_image();
            assert_eq!([image.get(3, 0), image.get(3, 3)], [Colour::WHITE, corner]);
        }
    }
}
