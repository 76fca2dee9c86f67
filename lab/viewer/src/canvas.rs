//! Drawing at the window's resolution. Positions are in game pixels, and may be fractional.

use framelab_mobs::VIEW_SIZE;
use framelab_render_soft::{
    Atlas, Colour, DrawList, GLYPH_HEIGHT, GLYPH_WIDTH, Image, Painter, Rect,
};
use framelab_sim::Area;
use glam::{IVec2, Vec2};

/// The width of a character.
pub(super) const COLUMN: f32 = GLYPH_WIDTH as f32;

/// The rectangle with this corner and size.
pub(super) fn area(corner: Vec2, size: Vec2) -> Area {
    Area { min: corner, max: corner + size }
}

pub(super) fn text_width(text: &str) -> f32 {
    text.chars().count() as f32 * COLUMN
}

/// The window's image: the game's picture, enlarged `scale` times, with overlays on top.
pub(super) struct Canvas {
    image: Image,
    scale: i32,
    /// Nothing is drawn outside this rectangle.
    clip: Rect,
    /// Every ASCII character in a row, in white.
    glyphs: Image,
}

impl Canvas {
    pub(super) fn new(scale: i32) -> Self {
        let (mut list, mut glyphs) = (DrawList::default(), Image::default());
        let characters: String = ('\0'..='\x7f').collect();
        list.begin(text_width(&characters) as i32, GLYPH_HEIGHT, Colour::CLEAR);
        list.text(0, 0, &characters, Colour::WHITE);
        Painter::default().paint(&list, &Atlas::default(), &mut glyphs);
        let size = VIEW_SIZE * scale;
        let image = Image::filled(size.x, size.y, Colour::BLACK);
        Self { image, scale, clip: Rect::new(0, 0, size.x, size.y), glyphs }
    }

    pub(super) fn image(&self) -> &Image {
        &self.image
    }

    /// Covers everything with the game's `picture`, enlarged.
    pub(super) fn begin(&mut self, picture: &Image) {
        let (scale, width) = (self.scale as usize, self.image.width() as usize);
        if picture.pixels().len() == self.image.pixels().len() {
            return self.image.pixels_mut().copy_from_slice(picture.pixels());
        }
        let bands = self.image.pixels_mut().chunks_exact_mut(width * scale);
        for (band, row) in bands.zip(picture.pixels().chunks_exact(VIEW_SIZE.x as usize)) {
            for (square, &colour) in band.chunks_exact_mut(scale).zip(row) {
                square.fill(colour);
            }
            (1..scale).for_each(|copy| band.copy_within(..width, copy * width));
        }
    }

    /// Runs `draw`, keeping all that it draws inside `area`.
    pub(super) fn within(&mut self, area: Area, draw: impl FnOnce(&mut Self)) {
        let inner = self.rect(area).intersection(self.clip).unwrap_or_default();
        let outer = std::mem::replace(&mut self.clip, inner);
        draw(self);
        self.clip = outer;
    }

    pub(super) fn fill(&mut self, area: Area, colour: Colour) {
        self.fill_rect(self.rect(area), colour);
    }

    /// Draws the edges of `area`, one window pixel thick.
    pub(super) fn outline(&mut self, area: Area, colour: Colour) {
        let Rect { x, y, width, height } = self.rect(area);
        self.fill_rect(Rect::new(x, y, width, 1), colour);
        self.fill_rect(Rect::new(x, y + height, width + 1, 1), colour);
        self.fill_rect(Rect::new(x, y + 1, 1, height - 1), colour);
        self.fill_rect(Rect::new(x + width, y, 1, height), colour);
    }

    /// Draws a square around `centre`.
    pub(super) fn dot(&mut self, centre: Vec2, half_size: f32, colour: Colour) {
        self.fill(Area::around(centre, Vec2::splat(half_size)), colour);
    }

    /// Draws one line of text, and returns the position after its end.
    pub(super) fn text(&mut self, corner: Vec2, text: &str, colour: Colour) -> Vec2 {
        let (start, scale) = (self.pixel(corner), self.scale);
        for (column, character) in (0..).zip(text.chars()) {
            let glyph = i32::from(u8::try_from(character).unwrap_or(0).min(0x7f)) * GLYPH_WIDTH;
            for (x, y) in (0..GLYPH_HEIGHT).flat_map(|y| (0..GLYPH_WIDTH).map(move |x| (x, y))) {
                if self.glyphs.get(glyph + x, y) != Colour::CLEAR {
                    let at = start + IVec2::new(column * GLYPH_WIDTH + x, y) * scale;
                    self.fill_rect(Rect::new(at.x, at.y, scale, scale), colour);
                }
            }
        }
        corner + Vec2::X * text_width(text)
    }

    fn pixel(&self, point: Vec2) -> IVec2 {
        // Far outside any window, and far from overflowing.
        let limit = Vec2::splat(1e6);
        (point * self.scale as f32).round().clamp(-limit, limit).as_ivec2()
    }

    fn rect(&self, area: Area) -> Rect {
        let (min, max) = (self.pixel(area.min), self.pixel(area.max));
        Rect::new(min.x, min.y, max.x - min.x, max.y - min.y)
    }

    fn fill_rect(&mut self, rect: Rect, colour: Colour) {
        let Some(rect) = rect.intersection(self.clip) else { return };
        let (stride, transparency) = (self.image.width() as usize, 255 - u32::from(colour.alpha()));
        for y in rect.y..rect.bottom() {
            let start = y as usize * stride + rect.x as usize;
            // Red and blue share one multiplication, for speed: panels can cover half the window.
            for Colour(pixel) in &mut self.image.pixels_mut()[start..start + rect.width as usize] {
                let red_blue = (*pixel & 0xff_00ff).wrapping_mul(transparency) >> 8 & 0xff_00ff;
                let green = (*pixel & 0xff00).wrapping_mul(transparency) >> 8 & 0xff00;
                *pixel = colour.0.wrapping_add(red_blue | green) | Colour::BLACK.0;
            }
        }
    }
}
