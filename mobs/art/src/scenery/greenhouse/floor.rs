//! Scenery that grows from a floor, or floats on a pool.

use framelab_render_soft::Colour;
use glam::{Vec2, vec2};

use super::{BARK, PETAL, bloom};
use crate::brush::palette::{CLAY, LEAF, MOSS};
use crate::brush::{Canvas, Ramp, heading, roll};
use crate::clip::ClipWriter;
use crate::scenery::cells;

const LUMINOUS: Ramp = Ramp::from_hex([0x20587c, 0x2c94a8, 0x50d8d0, 0x9cfce4, 0xecfff4]);
const FUNGUS_LIGHT: Colour = Colour::rgb(30, 110, 100);

pub(super) fn paint(writer: &mut ClipWriter) {
    writer.still("scenery.fern", fern());
    writer.still("scenery.reeds", reeds());
    writer.still("scenery.mushroom", mushroom()).glowing((12, 16), 40, FUNGUS_LIGHT);
    writer.still("scenery.pot", pot());
    writer.still("scenery.bush", bush());
    writer.still("scenery.flower", flower());
    writer.still("scenery.sapling", sapling());
    writer.still("scenery.lily", lily());
}

fn fern() -> Canvas {
    let mut canvas = cells(1, 1);
    let root = vec2(12.0, 23.5);
    canvas.frond(root, -92.0, 30.0, 21.0, LEAF.dimmed());
    for side in [-1.0, 1.0] {
        canvas.frond(root, -90.0 + side * 16.0, side * 75.0, 19.0, LEAF);
        canvas.frond(root, -90.0 + side * 48.0, side * 70.0, 12.0, LEAF);
    }
    canvas
}

fn reeds() -> Canvas {
    let mut canvas = cells(1, 3);
    for blade in 0..11 {
        let (place, height) = (blade * 4 % 11, 30 + roll(blade, 0, 152, 34));
        let lean = (place - 5) as f32 * 1.1;
        let x_at = |up: i32| 7 + place + (lean * (up as f32 / height as f32).powi(2)) as i32;
        for up in 0..height {
            let tone = 1 + blade / 6 + up * 2 / height;
            canvas.rect(x_at(up), 71 - up, 1 + i32::from(up < height * 2 / 3), 1, LEAF.tone(tone));
        }
        if blade % 4 == 1 {
            canvas.stamp(x_at(height) - 1, 66 - height, ".2. 321 321 321 221 210 .1.", &[BARK]);
        }
    }
    canvas
}

fn mushroom() -> Canvas {
    let mut canvas = cells(1, 1);
    canvas.halo(vec2(12.0, 16.0), vec2(11.0, 8.0), LUMINOUS.shade, 0.6);
    canvas.stamp(6, 13, "..23332.. .2433421. 223222321 .0011100. ....21... ....21... ...21.... ...21.... ...21.... ...21.... ..1210...", &[LUMINOUS]);
    canvas.stamp(14, 18, ".2332. 232221 .0110. ..1... ..1... ..1...", &[LUMINOUS]);
    canvas.stamp(3, 20, ".32. 2221 .1.. .1..", &[LUMINOUS]);
    canvas
}

fn pot() -> Canvas {
    const POT: &str = "
        333322222111
        222211111100
        .0000000000.
        .2322221110.
        .2322221110.
        ..23222110..
        ..22221110..
        ..12211100..";
    let mut canvas = cells(1, 1);
    for (degrees, length) in
        [(-90.0, 15.0), (-120.0, 14.0), (-58.0, 14.0), (-155.0, 11.0), (-22.0, 11.0)]
    {
        canvas.leaf(vec2(12.0, 17.0), heading(degrees) * length, LEAF, (length / 7.0) as i32);
    }
    canvas.stamp(6, 16, POT, &[CLAY.dimmed()]);
    canvas
}

fn bush() -> Canvas {
    let mut canvas = cells(2, 1);
    canvas.thicket(vec2(22.0, 15.0), vec2(17.0, 16.0), 6.5, LEAF.dimmed());
    canvas.thicket(vec2(34.0, 20.0), vec2(14.0, 13.0), 6.5, LEAF);
    canvas.thicket(vec2(14.0, 21.0), vec2(14.0, 13.0), 6.5, LEAF);
    canvas
}

fn flower() -> Canvas {
    let mut canvas = cells(1, 1);
    for (x, y, petal) in [(4, 11, PETAL.dimmed()), (16, 9, PETAL.dimmed()), (9, 5, PETAL)] {
        let root = vec2(9.0 + x as f32 / 3.0, 23.5);
        canvas.line(root, vec2(x as f32 + 2.0, y as f32 + 3.0), LEAF.base);
        canvas.leaf(root, vec2(x as f32 - 10.0, -7.0), LEAF, 2);
        bloom(&mut canvas, x, y, petal);
    }
    canvas
}

fn sapling() -> Canvas {
    let mut canvas = cells(2, 3);
    let fork = vec2(25.0, 46.0);
    canvas.limb((vec2(22.0, 72.0), 2.8), (fork, 1.8), BARK);
    let crowns = [(vec2(24.0, 15.0), 17.0), (vec2(34.0, 29.0), 14.0), (vec2(15.0, 31.0), 15.0)];
    for (centre, _) in crowns {
        canvas.limb((fork, 1.6), (centre, 1.0), BARK);
    }
    for (centre, radius) in crowns {
        canvas.thicket(centre, Vec2::new(1.0, 0.85) * radius, 6.5, LEAF);
    }
    canvas
}

fn lily() -> Canvas {
    let mut canvas = cells(1, 1);
    canvas.stamp(1, 21, "..3333333.....3333... 2322222222..23222221 .11111.111...111111.", &[MOSS]);
    canvas.stamp(3, 16, "...4... .3.43.3 .34443. 2334332 .22322.", &[PETAL]);
    canvas
}
