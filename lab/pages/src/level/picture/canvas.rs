//! The canvas that the map is drawn on: the pixel positions of cells, and basic shapes.

use framelab_levelgen::{Area, Cell};
use framelab_render_soft::{Atlas, Colour, DrawList, Image, Painter, Rect, text_bounds};

use super::palette::{self, Marker};

/// The side of a cell in pixels. It is odd, so that a cell has a middle pixel.
pub(super) const CELL: i32 = 5;

/// The length of a dash, and of the gap after it.
const DASH: i32 = 4;

/// A pixel's column and row.
pub(super) type Point = (i32, i32);

/// How a line is drawn.
#[derive(Clone, Copy)]
pub(super) enum Stroke {
    Thick,
    Thin,
    Dashed,
}

pub(super) struct Canvas {
    list: DrawList,
    /// Where the top left corner of the cell 0, 0 is, or would be.
    origin: Point,
}

impl Canvas {
    /// A blank canvas, on which `cell` has its top left corner at `corner`.
    pub(super) fn new((width, height): (i32, i32), cell: Cell, corner: Point) -> Self {
        let mut list = DrawList::default();
        list.begin(width, height, palette::BACKGROUND);
        Self { list, origin: (corner.0 - cell.x * CELL, corner.1 - cell.y * CELL) }
    }

    pub(super) fn corner(&self, cell: Cell) -> Point {
        (self.origin.0 + cell.x * CELL, self.origin.1 + cell.y * CELL)
    }

    pub(super) fn centre(&self, area: Area) -> Point {
        let (x, y) = self.corner(area.min);
        (x + area.width() * CELL / 2, y + area.height() * CELL / 2)
    }

    /// The middle of a cell's bottom edge.
    pub(super) fn foot(&self, cell: Cell) -> Point {
        let (x, y) = self.corner(cell);
        (x + CELL / 2, y + CELL)
    }

    pub(super) fn fill(&mut self, (x, y): Point, width: i32, height: i32, colour: Colour) {
        self.list.fill(Rect::new(x, y, width, height), colour);
    }

    pub(super) fn text(&mut self, (x, y): Point, text: &str, colour: Colour) {
        self.list.text(x, y, text, colour);
    }

    /// Stands a marker on `foot`.
    pub(super) fn marker(&mut self, (x, y): Point, Marker(colour, width, height): Marker) {
        self.fill((x - width / 2, y - height), width, height, colour);
    }

    /// Text in a framed box, centred on `centre`.
    pub(super) fn label(&mut self, centre: Point, text: &str, colour: Colour) {
        let Rect { width, height, .. } = text_bounds(0, 0, text);
        let (x, y) = (centre.0 - width / 2, centre.1 - height / 2);
        for (padding, colour) in [(3, colour), (2, palette::BACKGROUND)] {
            let corner = (x - padding - 1, y - padding);
            self.fill(corner, width + 2 * padding + 1, height + 2 * padding - 1, colour);
        }
        self.text((x, y), text, colour);
    }

    pub(super) fn line(&mut self, from: Point, to: Point, stroke: Stroke, colour: Colour) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let steps = dx.abs().max(dy.abs()).max(1);
        for step in 0..=steps {
            let width = match stroke {
                Stroke::Thick => 2,
                Stroke::Dashed if step / DASH % 2 == 1 => continue,
                Stroke::Thin | Stroke::Dashed => 1,
            };
            let point = (from.0 + dx * step / steps, from.1 + dy * step / steps);
            self.fill(point, width, width, colour);
        }
    }

    pub(super) fn into_image(self) -> Image {
        let mut image = Image::default();
        Painter::default().paint(&self.list, &Atlas::default(), &mut image);
        image
    }
}
