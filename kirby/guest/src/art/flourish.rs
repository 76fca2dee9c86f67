//! What an attack draws in the air: the leaf-blade, its arc, and wind.

use super::canvas::{Canvas, TextArt};

pub(super) const FLOURISH_SIDE: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Flourish {
    BladeRaised,
    BladeCutting,
    BladeThrough,
    BladeLowered,
    WindFar,
    WindMidway,
    WindNear,
    Burst,
    BurstFading,
}

impl Flourish {
    pub(super) const ALL: [Self; 9] = [
        Self::BladeRaised,
        Self::BladeCutting,
        Self::BladeThrough,
        Self::BladeLowered,
        Self::WindFar,
        Self::WindMidway,
        Self::WindNear,
        Self::Burst,
        Self::BurstFading,
    ];

    /// The canvas's top left corner, from the feet. It ends at the picture's front edge.
    pub(super) const CORNER: (i32, i32) = (0, -32);

    pub(super) const fn draw(self) -> Canvas<FLOURISH_SIDE> {
        let mut canvas = Canvas::CLEAR;
        match self {
            Self::BladeRaised => canvas.stamp(13, 0, BLADE_UP),
            Self::BladeCutting => {
                draw_arc(&mut canvas, 0, 20, 8);
                canvas.stamp(13, 16, BLADE_OUT);
            }
            Self::BladeThrough => {
                draw_arc(&mut canvas, 1, 29, 5);
                canvas.stamp(12, 19, BLADE_DOWN);
            }
            Self::BladeLowered => canvas.stamp(11, 19, BLADE_DOWN),
            Self::WindFar => draw_wind(&mut canvas, 0),
            Self::WindMidway => draw_wind(&mut canvas, 1),
            Self::WindNear => draw_wind(&mut canvas, 2),
            Self::Burst => canvas.stamp(17, 10, BURST),
            Self::BurstFading => canvas.stamp(21, 9, BURST_FADING),
        }
        canvas
    }
}

/// The rows `top..bottom` of a crescent: a disc, less the same disc `thickness` further back.
const fn draw_arc(canvas: &mut Canvas<FLOURISH_SIDE>, top: usize, bottom: usize, thickness: i32) {
    /// Whether a pixel is in the disc that touches the canvas's top, front and bottom.
    const fn in_disc(x: i32, y: usize) -> bool {
        let side = FLOURISH_SIDE as i32;
        let (across, down) = (2 * x + 1 - side, 2 * y as i32 + 1 - side);
        across * across + down * down <= side * side
    }

    let mut pixel = top * FLOURISH_SIDE;
    while pixel < bottom * FLOURISH_SIDE {
        let (x, y) = ((pixel % FLOURISH_SIDE) as i32, pixel / FLOURISH_SIDE);
        if in_disc(x, y) && !in_disc(x + thickness, y) {
            let letter = if !in_disc(x + 2, y) {
                b'w'
            } else if in_disc(x + thickness - 1, y) {
                b'g'
            } else {
                b'y'
            };
            canvas.plot(x as usize, y, letter);
        }
        pixel += 1;
    }
}

/// Dashes along five lines that meet in his mouth. Each `phase` draws them a little nearer.
const fn draw_wind(canvas: &mut Canvas<FLOURISH_SIDE>, phase: usize) {
    const MOUTH: (i32, i32) = (8, 19);
    const NEAREST: usize = 17;
    /// Each line's row at the front edge, and where its dashes start.
    const LINES: [(i32, usize); 5] = [(4, 0), (12, 7), (19, 2), (25, 9), (31, 4)];
    const PERIOD: usize = 12;

    let mut lines = LINES.as_slice();
    while let [(end_row, start), rest @ ..] = lines {
        let mut x = NEAREST;
        while x < FLOURISH_SIDE {
            let rise = (*end_row - MOUTH.1) * (x as i32 - MOUTH.0);
            let y = MOUTH.1 + rise / (FLOURISH_SIDE as i32 - 1 - MOUTH.0);
            let letter = b"wwwwcuu....."[(x + *start + phase * PERIOD / 3) % PERIOD];
            canvas.plot(x, y as usize, letter);
            x += 1;
        }
        lines = rest;
    }
}

#[rustfmt::skip]
const BLADE_UP: TextArt = &[
    ".....##..",
    "....#wy#.",
    "...#wyg#.",
    "...#wygG#",
    "..#wyGgG#",
    "..#wyGgG#",
    ".#wyyGgG#",
    ".#wyGggG#",
    ".#wyGggG#",
    ".#yyGgG#.",
    ".#yyGgG#.",
    "..#yGG#..",
    ".##dd###.",
    "#uutttT#.",
    ".##dd##..",
    ".#ygg#...",
    "#ygGG#...",
    ".####....",
];

#[rustfmt::skip]
const BLADE_OUT: TextArt = &[
    "....#..######......",
    "...#u##wwwwww###...",
    ".###u#yyyyyyywww##.",
    "#ygdtdGGGGGGGyyyww#",
    "#gGdtdgggggggGGg##.",
    ".###T#GGggggG###...",
    "...#T###GGG##......",
    "....#...###........",
];

#[rustfmt::skip]
const BLADE_DOWN: TextArt = &[
    ".###..#.........",
    "#ygg##u#........",
    "#gGdduu###......",
    ".##dtt#www##....",
    "..#Tt#Gyyyww#...",
    ".#TT#gGGyyyyw#..",
    "..###gggGGyyw#..",
    "....#GgggGGyyw#.",
    ".....#GGgggGyw#.",
    "......##GGGggyw#",
    "........####GGy#",
    "............###.",
];

#[rustfmt::skip]
const BURST: TextArt = &[
    "..........ww..",
    "........www...",
    "......wwc.....",
    "....wc........",
    "..............",
    "..ccw.....l...",
    ".cwwww........",
    "cwwwwww.......",
    "cwwwwww.cwwwww",
    "kcwwwwc.......",
    ".kcwwc........",
    "..kkk......l..",
    "..............",
    "....wc........",
    "......wwc.....",
    "........www...",
    "..........ww..",
];

#[rustfmt::skip]
const BURST_FADING: TextArt = &[
    ".........c.",
    "........c..",
    "...........",
    "...cw......",
    "..cwww.....",
    "..kcwc.....",
    "...kk....l.",
    "...........",
    "...........",
    ".w......ccw",
    "...........",
    "...........",
    "....cw.....",
    "...kcwc....",
    "....kk.....",
    "...........",
    "...........",
    "........c..",
    ".........c.",
];
