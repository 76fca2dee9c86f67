//! The round body: a shaded ball with a face stamped on it.

use super::canvas::{Canvas, TextArt};

pub(super) const BODY_SIDE: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Body {
    Calm,
    Blinking,
    Eager,
    Leaping,
    Startled,
    Puffed,
    Wincing,
    Fierce,
    Gaping,
    Stuffed,
    Spitting,
}

impl Body {
    pub(super) const ALL: [Self; 11] = [
        Self::Calm,
        Self::Blinking,
        Self::Eager,
        Self::Leaping,
        Self::Startled,
        Self::Puffed,
        Self::Wincing,
        Self::Fierce,
        Self::Gaping,
        Self::Stuffed,
        Self::Spitting,
    ];

    /// The ball stands on the canvas's bottom edge.
    pub(super) const fn draw(self) -> Canvas<BODY_SIDE> {
        let (width, height, face, face_left, face_top) = match self {
            Self::Calm => (30, 26, CALM, 10, 14),
            Self::Blinking => (30, 26, BLINKING, 10, 14),
            Self::Eager => (30, 26, EAGER, 11, 14),
            Self::Leaping => (28, 29, EAGER, 10, 10),
            Self::Startled => (28, 28, STARTLED, 10, 14),
            Self::Puffed => (32, 32, PUFFED, 10, 10),
            Self::Wincing => (32, 24, WINCING, 9, 15),
            Self::Fierce => (30, 26, FIERCE, 11, 14),
            Self::Gaping => (30, 30, GAPING, 12, 10),
            Self::Stuffed => (32, 28, STUFFED, 8, 14),
            Self::Spitting => (32, 25, SPITTING, 14, 15),
        };
        let mut canvas = Canvas::CLEAR;
        let ball = Ball { width, height };
        let mut pixel = 0;
        while pixel < BODY_SIDE * BODY_SIDE {
            let (x, y) = (pixel % BODY_SIDE, pixel / BODY_SIDE);
            canvas.plot(x, y, ball.letter(x as i32, y as i32));
            pixel += 1;
        }
        canvas.stamp(7, BODY_SIDE + 4 - height as usize, SHINE);
        canvas.stamp(face_left, face_top, face);
        canvas
    }
}

struct Ball {
    width: i32,
    height: i32,
}

impl Ball {
    /// Whether a pixel is in a disc, given in thousandths of the ball's radius from its centre.
    const fn within(&self, x: i32, y: i32, (disc_x, disc_y, radius): (i32, i32, i32)) -> bool {
        let side = BODY_SIDE as i32;
        let across = (2 * x + 1 - side) * 1000 / self.width - disc_x;
        let down = (2 * y + 1 + self.height - 2 * side) * 1000 / self.height - disc_y;
        across * across + down * down <= radius * radius
    }

    const fn letter(&self, x: i32, y: i32) -> u8 {
        const WHOLE: (i32, i32, i32) = (0, 0, 1000);
        const BELLY: (i32, i32, i32) = (220, 1120, 640);
        const BRIGHT: (i32, i32, i32) = (-100, -620, 480);
        const LIT: (i32, i32, i32) = (100, -200, 930);
        const DIM: (i32, i32, i32) = (80, -110, 980);

        let is_inner = self.within(x - 1, y, WHOLE)
            && self.within(x + 1, y, WHOLE)
            && self.within(x, y - 1, WHOLE)
            && self.within(x, y + 1, WHOLE);
        if !self.within(x, y, WHOLE) {
            b'.'
        } else if !is_inner {
            b'#'
        } else if self.within(x, y, BELLY) {
            if self.within(x, y, DIM) { b'c' } else { b'k' }
        } else if self.within(x, y, BRIGHT) {
            b'l'
        } else if self.within(x, y, LIT) {
            b'a'
        } else if self.within(x, y, DIM) {
            b's'
        } else {
            b'd'
        }
    }
}

#[rustfmt::skip]
const SHINE: TextArt = &[
    "...ccc",
    "..cc..",
    ".cc...",
];

#[rustfmt::skip]
const CALM: TextArt = &[
    "...###......###...",
    "..#ww##....#ww##..",
    "..#ww##....#ww##..",
    "..#####....#####..",
    "..###c#....###c#..",
    "...###......###...",
    "rrr....#..#....rrr",
    ".rr.....##.....rr.",
];

#[rustfmt::skip]
const BLINKING: TextArt = &[
    "..................",
    "..................",
    "..................",
    "..#...#....#...#..",
    "...###......###...",
    "..................",
    "rrr....#..#....rrr",
    ".rr.....##.....rr.",
];

#[rustfmt::skip]
const EAGER: TextArt = &[
    "...###......###...",
    "..##ww#....##ww#..",
    "..##ww#....##ww#..",
    "..#####....#####..",
    "..#c###....#c###..",
    "...###......###...",
    "rrr....####....rrr",
    ".rr....#rr#....rr.",
    "........##........",
];

#[rustfmt::skip]
const STARTLED: TextArt = &[
    "...###......###...",
    "..#www#....#www#..",
    "..#www#....#www#..",
    "..#w###....#w###..",
    "..#w###....#w###..",
    "...###......###...",
    "rr......##.....rr.",
    ".......#dd#.......",
    "........##........",
];

#[rustfmt::skip]
const PUFFED: TextArt = &[
    "....###......###....",
    "...#ww##....#ww##...",
    "...#ww##....#ww##...",
    "...#####....#####...",
    "....###......###....",
    "....................",
    ".rrr..d......d..rrr.",
    "rcrrr..d.##.d..rcrrr",
    "rrrrr..d.##.d..rrrrr",
    ".rrr..d......d..rrr.",
];

#[rustfmt::skip]
const WINCING: TextArt = &[
    "..##..........##..",
    "...###......###...",
    ".....##....##.....",
    "...###......###...",
    "..##..........##..",
    ".......####.......",
    "rr....#wwww#....rr",
    "......#rrrr#......",
    ".......####.......",
];

#[rustfmt::skip]
const FIERCE: TextArt = &[
    ".###..........###.",
    "...###......###...",
    "..#ww##....##ww#..",
    "..#ww##....##ww#..",
    "..#####....#####..",
    "...###......###...",
    "rrr...######...rrr",
    ".rr...#wwww#...rr.",
    ".......####.......",
];

#[rustfmt::skip]
const GAPING: TextArt = &[
    ".##.......##......",
    "...##...##........",
    ".##.......##......",
    "..................",
    "........######....",
    "......##ww#ww###..",
    "rrr..###########..",
    ".rr..############.",
    "....#############.",
    "....#############.",
    "....#############.",
    "....####dddd#####.",
    ".....##drrrrd###..",
    ".....#drrrrrrd#...",
    "......##rrrr##....",
    "........####......",
];

#[rustfmt::skip]
const STUFFED: TextArt = &[
    "......###....###......",
    ".....#...#..#...#.....",
    "......................",
    "..ddd............ddd..",
    ".dlll............llld.",
    "dlcrrr..#....#..rcrrld",
    "dlrrrr...####...rrrrad",
    "darrrr..#....#..rrrrad",
    ".daaaa..........aaaad.",
    "..ddd............ddd..",
];

#[rustfmt::skip]
const SPITTING: TextArt = &[
    "..##.......##.....",
    "....##...##.......",
    "..##.......##.....",
    "..................",
    "...........####...",
    ".rrr......#llll#..",
    "rrrrr....#l####l#.",
    ".rrr.....#l####l#.",
    ".........#s#dd#s#.",
    "..........#ssss#..",
    "...........####...",
];
