//! Scenery that stands on a floor: things left by the clock's keeper and the birds.

use framelab_render_soft::Rect;

use crate::brush::palette::{BONE, BRASS, CRIMSON, IRON, PLUM, STEEL, STRAW, VERDIGRIS, WOOD};
use crate::brush::{Canvas, roll};
use crate::clip::ClipWriter;
use crate::scenery::cells;

pub(super) fn paint(writer: &mut ClipWriter) {
    writer.still("scenery.books", books());
    writer.still("scenery.barrel", barrel());
    writer.still("scenery.toolbox", toolbox());
    writer.still("scenery.nest", nest());
}

fn books() -> Canvas {
    let mut canvas = cells(1, 1);
    for (x, y, width, cover) in
        [(2, 20, 14, CRIMSON.dimmed()), (4, 16, 12, VERDIGRIS), (3, 12, 11, PLUM)]
    {
        canvas.block(x, y, width, 4, cover);
        canvas.rect(x + 3, y + 1, width - 3, 2, BONE.shade);
    }
    canvas.block(18, 12, 4, 12, VERDIGRIS.brightened());
    for y in [14, 21] {
        canvas.rect(18, y, 4, 1, BRASS.light);
    }
    canvas.outlined()
}

fn barrel() -> Canvas {
    let mut canvas = cells(1, 1);
    for y in 5..24_i32 {
        let half = 8 - (y - 14).pow(2) / 30;
        let hoop = matches!(y, 8 | 9 | 19 | 20);
        canvas.cylinder(
            Rect::new(12 - half, y, 2 * half, 1),
            if hoop { IRON } else { WOOD }.dimmed(),
        );
        for stave in [-1, 0, 1].into_iter().filter(|_| !hoop) {
            canvas.dot(12 + stave * half / 2, y, WOOD.deep);
        }
    }
    canvas.outlined()
}

fn toolbox() -> Canvas {
    let mut canvas = cells(1, 1);
    canvas.stamp(5, 8, "33321 22110 ..c.. ..c.. ..b.. ..b.. ..b.. ..b..", &[STEEL.dimmed(), WOOD]);
    canvas.stamp(15, 8, "3..2 3..1 3221 .21. .21. .21. .21. .21.", &[STEEL.dimmed()]);
    canvas.block(3, 16, 18, 8, VERDIGRIS.brightened());
    canvas.rect(3, 19, 18, 1, VERDIGRIS.shade);
    canvas.block(10, 18, 4, 3, BRASS);
    canvas.outlined()
}

/// A pigeon, sitting.
fn nest() -> Canvas {
    const PIGEON: &str = "
        ........232..
        .......23#2d.
        .......2221..
        11..2332221..
        .1223322221..
        ..111122221..
        ...1111111...";
    let mut canvas = cells(1, 1);
    canvas.stamp(5, 13, PIGEON, &[STEEL.dimmed(), BRASS]);
    for (y, half) in (19..).zip([8, 9, 8, 7, 5]) {
        canvas.shade(Rect::new(12 - half, y, 2 * half, 1), |x, y| {
            Some(STRAW.dimmed().tone(1 + roll((x + y) / 3, y, 153, 3)))
        });
    }
    canvas.outlined()
}
