//! Panels: boxes of text and pictures, stacked down the sides of the window.

use framelab_mobs::VIEW_SIZE;
use framelab_render_soft::Colour;
use framelab_sim::Area;
use glam::Vec2;

use crate::canvas::{COLUMN, Canvas, area};

pub(super) const BACKDROP: Colour = Colour::rgba(10, 12, 22, 238);
pub(super) const TEXT: Colour = Colour::rgb(226, 230, 238);
pub(super) const FAINT: Colour = Colour::rgb(148, 156, 176);
pub(super) const ACCENT: Colour = Colour::rgb(255, 214, 102);

/// The height of a line of text.
pub(super) const LINE: f32 = 9.0;
pub(super) const PADDING: f32 = 3.0;
pub(super) const WINDOW: Vec2 = Vec2::new(VIEW_SIZE.x as f32, VIEW_SIZE.y as f32);
/// The width inside a panel. With a panel on each side, the hero is still visible.
pub(super) const INNER_WIDTH: f32 = 40.0 * COLUMN;
/// Where panels start, under the status bar.
const TOP: f32 = LINE + 2.0 * PADDING;

#[derive(Clone, Copy)]
pub(super) enum Side {
    Left,
    Right,
}

enum Row<'a> {
    Text(String, Colour),
    /// Colours, each with its meaning.
    Legend(Vec<(Colour, String)>),
    /// A height, and what draws in that space.
    Picture(f32, Box<dyn FnOnce(&mut Canvas, Area) + 'a>),
}

pub(super) struct Panel<'a> {
    side: Side,
    rows: Vec<Row<'a>>,
}

impl<'a> Panel<'a> {
    pub(super) fn on(side: Side) -> Self {
        Self { side, rows: Vec::new() }
    }

    /// The panel of an overlay that has nothing to show while a level loads.
    pub(super) fn without_level(side: Side) -> Self {
        Self::on(side).note("There is no level just now.")
    }

    pub(super) fn text(self, text: impl Into<String>) -> Self {
        self.with(Row::Text(text.into(), TEXT))
    }

    pub(super) fn note(self, text: impl Into<String>) -> Self {
        self.with(Row::Text(text.into(), FAINT))
    }

    pub(super) fn legend<S: Into<String>>(
        self,
        keys: impl IntoIterator<Item = (Colour, S)>,
    ) -> Self {
        self.with(Row::Legend(keys.into_iter().map(|(key, text)| (key, text.into())).collect()))
    }

    pub(super) fn picture(self, height: f32, draw: impl FnOnce(&mut Canvas, Area) + 'a) -> Self {
        self.with(Row::Picture(height, Box::new(draw)))
    }

    fn with(mut self, row: Row<'a>) -> Self {
        self.rows.push(row);
        self
    }
}

impl Row<'_> {
    fn height(&self) -> f32 {
        match self {
            Self::Text(..) | Self::Legend(_) => LINE,
            Self::Picture(height, _) => height + PADDING,
        }
    }

    fn draw(self, canvas: &mut Canvas, corner: Vec2) {
        match self {
            Self::Text(text, colour) => drop(canvas.text(corner, &text, colour)),
            Self::Legend(keys) => {
                let mut at = corner;
                for (colour, text) in keys {
                    canvas.fill(area(at + Vec2::Y, Vec2::splat(5.0)), colour);
                    at = canvas.text(at + Vec2::X * 8.0, &text, TEXT) + Vec2::X * COLUMN;
                }
            }
            Self::Picture(height, draw) => {
                let space = area(corner + Vec2::Y, Vec2::new(INNER_WIDTH, height));
                canvas.within(space, |canvas| draw(canvas, space));
            }
        }
    }
}

/// The height that panels already take up on the left and on the right.
#[derive(Default)]
pub(super) struct PanelLayout([f32; 2]);

impl PanelLayout {
    /// Draws `panel` under those that are on its side already.
    pub(super) fn add(&mut self, canvas: &mut Canvas, title: &str, panel: Panel) {
        let mut rows = panel.rows;
        rows.insert(0, Row::Text(title.to_owned(), ACCENT));
        let size =
            Vec2::new(INNER_WIDTH, rows.iter().map(Row::height).sum::<f32>() - 1.0) + 2.0 * PADDING;
        let taken = &mut self.0[panel.side as usize];
        let corner = Vec2::new([0.0, WINDOW.x - size.x][panel.side as usize], TOP + *taken);
        *taken += size.y + 1.0;

        canvas.fill(area(corner, size), BACKDROP);
        canvas.within(area(corner, size), |canvas| {
            let mut at = corner + PADDING;
            for row in rows {
                let height = row.height();
                row.draw(canvas, at);
                at.y += height;
            }
        });
    }
}
