//! The greenhouse's scenery. Nearly 200 pieces share a screen, so plants have no outlines and
//! few colours: they should merge, and leave the eye to the creatures.

use framelab_render_soft::{Colour, Rect};
use glam::{Vec2, vec2};

use super::{cells, hang_chain};
use crate::brush::palette::{
    AZURE, BRASS, CLAY, FIRE, GOLD, LEAF, MOSS, PLUM, STRAW, TEAL, VERDIGRIS, WOOD,
};
use crate::brush::{Canvas, Ramp, cycle, heading, mix, roll, wave};
use crate::clip::{ClipWriter, Timing};

const BARK: Ramp = Ramp::from_hex([0x262424, 0x3c322a, 0x54442e, 0x6c5838, 0x887048]);
const PETAL: Ramp = Ramp::from_hex([0x4c2c5c, 0x7c407c, 0xb05c98, 0xdc88b0, 0xffc4d4]);
const LUMINOUS: Ramp = Ramp::from_hex([0x20587c, 0x2c94a8, 0x50d8d0, 0x9cfce4, 0xecfff4]);
const FUNGUS_LIGHT: Colour = Colour::rgb(30, 110, 100);
const LAMPLIGHT: Colour = Colour::rgb(200, 76, 0);

pub(super) fn paint(writer: &mut ClipWriter) {
    // On the wall.
    let clip = writer.animation("scenery.lantern", Timing::Loop(8.0), cycle(6).map(lantern));
    clip.glowing((12, 29), 108, LAMPLIGHT);
    writer.still("scenery.ivy", ivy());
    writer.still("scenery.trellis", trellis());
    writer.still("scenery.blossom", blossom());
    writer.still("scenery.leaves", sprig(LEAF.veiled(VERDIGRIS.shade, 45)));
    writer.still("scenery.pane", pane());
    writer.still("scenery.shelf", shelf());

    // Hanging from a ceiling.
    writer.still("scenery.vine", vine());
    writer.still("scenery.basket", basket());
    writer.still("scenery.roots", roots());

    // On a floor, or floating on a pool.
    writer.still("scenery.fern", fern());
    writer.still("scenery.reeds", reeds());
    writer.still("scenery.mushroom", mushroom()).glowing((12, 16), 40, FUNGUS_LIGHT);
    writer.still("scenery.pot", pot());
    writer.still("scenery.bush", bush());
    writer.still("scenery.flower", flower());
    writer.still("scenery.sapling", sapling());
    writer.still("scenery.lily", lily());
}

/// A flower five pixels across.
fn bloom(canvas: &mut Canvas, left: i32, top: i32, petal: Ramp) {
    canvas.stamp(left, top, ".33.. .2332 32c21 2221. ..11.", &[petal, GOLD]);
}

fn lantern(phase: f32) -> Canvas {
    let mut canvas = cells(1, 2);
    canvas.stamp(5, 1, "32222222222221 21..1....1..10 1....1111....0", &[VERDIGRIS.brightened()]);
    hang_chain(&mut canvas, 12, 4, 15);
    canvas.stamp(6, 16, ".....32..... ...333221... .3332222110. 322222111100", &[BRASS]);
    canvas.stamp(7, 36, "3322221110 ..221100.. ....10....", &[BRASS]);
    canvas.rect(7, 20, 10, 16, BRASS.shade);
    let mut canvas = canvas.outlined();
    canvas.rect(8, 20, 8, 16, mix(FIRE.base, BRASS.base, 45));
    canvas.halo(vec2(12.0, 29.0), vec2(12.0, 17.0), FIRE.base, 0.9);
    canvas.flame(vec2(12.0, 35.0), vec2(5.5, 13.0), phase, FIRE.brightened());
    canvas
}

fn ivy() -> Canvas {
    let mut canvas = cells(1, 2);
    canvas.creeper(vec2(6.0, 3.0), 30, 6.0, LEAF.dimmed());
    canvas.creeper(vec2(17.0, 2.0), 24, 6.0, LEAF.dimmed());
    canvas.creeper(vec2(12.0, 0.0), 44, 8.5, LEAF);
    canvas
}

fn trellis() -> Canvas {
    let mut canvas = cells(2, 2);
    let lath = mix(WOOD.shade, LEAF.shade, 45);
    canvas.shade(Rect::new(3, 2, 42, 44), |x, y| match ((x + y) % 11, (x + 48 - y) % 11) {
        (0, _) | (_, 0) => Some(lath),
        (1, _) | (_, 10) => Some(LEAF.deep),
        _ => None,
    });
    for x in [2, 43] {
        canvas.rect(x, 0, 2, 48, lath);
    }
    for (x, y, radius) in [(33.0, 13.0, 12.0), (24.0, 25.0, 11.0), (14.0, 35.0, 13.0)] {
        canvas.thicket(vec2(x, y), vec2(radius + 1.0, radius), 6.0, LEAF);
    }
    for (x, y) in [(32, 9), (22, 22), (10, 32)] {
        bloom(&mut canvas, x, y, PETAL.dimmed());
    }
    canvas
}

fn blossom() -> Canvas {
    let mut canvas = sprig(LEAF);
    bloom(&mut canvas, 7, 4, PETAL);
    bloom(&mut canvas, 12, 12, PETAL.dimmed());
    canvas
}

/// A length of creeper from the top of its cell to the bottom, so that neighbours join up.
fn sprig(ramp: Ramp) -> Canvas {
    let mut canvas = cells(1, 1);
    canvas.creeper(vec2(6.0, 3.0), 11, 6.0, ramp);
    canvas.creeper(vec2(13.0, 0.0), 20, 9.0, ramp);
    canvas
}

/// A leaded window, with a tulip in faded glass.
fn pane() -> Canvas {
    let mut canvas = cells(2, 3);
    let frame = Rect::new(7, 4, 34, 62);
    canvas.arch(frame, 0..17, |x, y, inside| match inside {
        0 | 2 => VERDIGRIS.shade,
        1 => VERDIGRIS.base,
        _ if (x + y) % 10 == 0 || (x + 73 - y) % 10 == 0 => VERDIGRIS.shade.faded(130),
        _ => {
            let quarry = roll((x + y) / 10, (x + 73 - y) / 10, 150, 3);
            [TEAL.shade, AZURE.shade, TEAL.base][quarry as usize].faded(44)
        }
    });
    let [green, violet] = [LEAF, PLUM].map(|glass| glass.veiled(VERDIGRIS.base, 55));
    canvas.rect(23, 32, 2, 32, green.base);
    for side in [-1.0, 1.0] {
        canvas.leaf(vec2(24.0, 56.0), vec2(side * 9.0, -13.0), green, 2);
        canvas.leaf(vec2(24.0, 34.0), vec2(side * 6.0, -12.0), violet, 1);
    }
    canvas.leaf(vec2(24.0, 35.0), vec2(0.0, -16.0), violet, 2);
    canvas.block(5, 64, 38, 3, VERDIGRIS.dimmed());
    canvas
}

fn shelf() -> Canvas {
    let mut canvas = cells(2, 1);
    for x in [7, 37] {
        canvas.stamp(x, 19, "2221 21.. 2... 1...", &[VERDIGRIS]);
    }
    canvas.block(2, 16, 44, 3, WOOD.dimmed());
    for x in [6, 20, 34] {
        let root = vec2(x as f32 + 3.5, 11.0);
        for reach in [vec2(-6.0, -5.0), vec2(6.0, -6.0), vec2(x as f32 / 8.0 - 2.5, -9.0)] {
            canvas.leaf(root, reach, LEAF, 2);
        }
        canvas.stamp(x, 10, "3322211 2111100 .22110. .22110. .22110. .21100.", &[CLAY.dimmed()]);
    }
    canvas.creeper(vec2(40.0, 11.0), 9, 5.0, LEAF);
    canvas
}

fn vine() -> Canvas {
    let mut canvas = cells(1, 3);
    canvas.creeper(vec2(17.0, 0.0), 42, 6.0, LEAF.dimmed());
    canvas.creeper(vec2(9.0, 0.0), 67, 7.5, LEAF);
    canvas.thicket(vec2(12.0, 1.0), vec2(12.0, 11.0), 6.0, LEAF);
    canvas
}

fn basket() -> Canvas {
    let mut canvas = cells(1, 2);
    let wicker = STRAW.dimmed().dimmed();
    for x in [4.0, 12.0, 19.0] {
        canvas.line(vec2(12.0, 0.0), vec2(x, 24.0), wicker.base);
    }
    canvas.oval(vec2(12.0, 26.0), vec2(9.0, 9.0), |offset| match offset.y {
        ..0.0 => Colour::CLEAR,
        _ => wicker.tone(2 + ((offset.x * 4.0 + 4.0) as i32 + (offset.y * 4.5) as i32) % 2),
    });
    canvas.creeper(vec2(5.0, 25.0), 18, 5.0, LEAF);
    canvas.creeper(vec2(19.0, 25.0), 11, 5.0, LEAF);
    canvas.thicket(vec2(12.0, 21.0), vec2(12.0, 8.0), 5.0, LEAF);
    bloom(&mut canvas, 6, 18, PETAL);
    bloom(&mut canvas, 14, 19, PETAL.dimmed());
    canvas
}

fn roots() -> Canvas {
    let mut canvas = cells(1, 1);
    for root in 0..5 {
        let length = 9 + roll(root, 0, 151, 6) + root % 2 * 9;
        for y in 0..length {
            let x = 3 + root * 4 + (2.0 * wave(y as f32 / 19.0 + root as f32 * 0.3)) as i32;
            canvas.stamp(x, y, ["321", "21", "2"][(y * 3 / length) as usize], &[BARK]);
        }
    }
    canvas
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
