//! Painting tile layers. Tiles that the frontmost layer hides are skipped.

use fearless_simd::Simd;

use super::{Band, blit};
use crate::draw_list::Op;
use crate::{Atlas, Rect, TileLayer};

/// A layer, and which of its pixels is at the picture's top left corner.
#[derive(Clone, Copy)]
pub(super) struct Scrolled<'a>(pub(super) &'a TileLayer, pub(super) (i32, i32));

impl<'a> Scrolled<'a> {
    /// The last layer of `ops` that can hide earlier ones, and its index. A layer drawn after
    /// water cannot, since water moves pixels sideways.
    pub(super) fn frontmost(ops: &'a [Op]) -> Option<(usize, Self)> {
        let dry = ops.iter().take_while(|op| !matches!(op, Op::Water { .. })).enumerate();
        dry.fold(None, |last, (index, op)| match op {
            Op::Tiles { layer, scroll } => Some((index, Self(layer, *scroll))),
            _ => last,
        })
    }

    #[inline(always)]
    pub(super) fn paint<S: Simd>(
        self,
        simd: S,
        band: &mut Band,
        atlas: &Atlas,
        cover: Option<Self>,
    ) {
        let (Self(layer, scroll), size) = (self, self.0.tile_size());
        for (y, row) in self.cells(scroll.1, band.area.y, band.area.bottom()) {
            for (x, column) in self.cells(scroll.0, 0, band.area.width) {
                let cell = Rect::new(x, y, size, size);
                let is_hidden = || {
                    cover
                        .zip(cell.intersection(band.area))
                        .is_some_and(|(cover, area)| cover.hides(atlas, area))
                };
                let Some(region) = layer.get(column, row).filter(|_| !is_hidden()) else {
                    continue;
                };
                if atlas.is_opaque_square(region, size) {
                    blit::opaque(band, atlas.texels(region), cell);
                } else {
                    blit::plain::<S, false>(simd, band, atlas.texels(region), cell);
                }
            }
        }
    }

    pub(super) fn hides(self, atlas: &Atlas, area: Rect) -> bool {
        let Self(layer, scroll) = self;
        let columns = self.cells(scroll.0, area.x, area.right());
        self.cells(scroll.1, area.y, area.bottom()).all(|(_, row)| {
            let mut tiles = columns.clone().map(|(_, column)| layer.get(column, row));
            tiles.all(|tile| tile.is_some_and(|it| atlas.is_opaque_square(it, layer.tile_size())))
        })
    }

    /// Each cell that shows between two pixels along one axis: where it starts, and its index.
    #[inline(always)]
    fn cells(self, scroll: i32, from: i32, to: i32) -> impl Iterator<Item = (i32, i32)> + Clone {
        let (size, first) = (self.0.tile_size(), scroll.saturating_add(from));
        let first = (from - first.rem_euclid(size), first.div_euclid(size));
        let all = std::iter::successors(Some(first), move |&(start, index)| {
            Some((start + size, index.wrapping_add(1)))
        });
        all.take_while(move |&(start, _)| start < to)
    }
}
