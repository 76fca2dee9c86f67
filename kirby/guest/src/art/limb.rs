//! The small parts that move around the body.

use super::canvas::{Canvas, TextArt};

pub(super) const LIMB_SIDE: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Limb {
    Sprout,
    SproutSwept,
    SproutLifted,
    WingDown,
    WingOut,
    WingUp,
    Boot,
    BootKicking,
    BootDangling,
}

impl Limb {
    pub(super) const ALL: [Self; 9] = [
        Self::Sprout,
        Self::SproutSwept,
        Self::SproutLifted,
        Self::WingDown,
        Self::WingOut,
        Self::WingUp,
        Self::Boot,
        Self::BootKicking,
        Self::BootDangling,
    ];

    /// The art, and the point in it that is pinned to the puppet: a stalk, a shoulder or a sole.
    const fn design(self) -> (TextArt, (i32, i32)) {
        match self {
            Self::Sprout => (SPROUT, (10, 10)),
            Self::SproutSwept => (SPROUT_SWEPT, (13, 8)),
            Self::SproutLifted => (SPROUT_LIFTED, (8, 12)),
            Self::WingDown => (WING_DOWN, (6, 1)),
            Self::WingOut => (WING_OUT, (11, 3)),
            Self::WingUp => (WING_UP, (8, 9)),
            Self::Boot => (BOOT, (5, 6)),
            Self::BootKicking => (BOOT_KICKING, (4, 8)),
            Self::BootDangling => (BOOT_DANGLING, (4, 8)),
        }
    }

    pub(super) const fn joint(self) -> (i32, i32) {
        self.design().1
    }

    pub(super) const fn draw(self) -> Canvas<LIMB_SIDE> {
        let mut canvas = Canvas::CLEAR;
        canvas.stamp(0, 0, self.design().0);
        canvas
    }
}

#[rustfmt::skip]
const SPROUT: TextArt = &[
    "#####...........",
    "#yyyy##.........",
    "#gGyyyy#.....###",
    ".#gGGyyy#..##yy#",
    ".#gggGGy#.#yyg#.",
    "..#ggggG##ygG#..",
    "...##GGGG#G##...",
    ".....####g#.....",
    "........#gG#....",
    "........#gG#....",
];

#[rustfmt::skip]
const SPROUT_SWEPT: TextArt = &[
    "...#####....##..",
    ".##yyyyy##.#yy#.",
    "#yyGGGGyyy##yg#.",
    ".#gggggGGGy#gG#.",
    "..##GGggggGGg#..",
    "....#######gG#..",
    "...........#gG#.",
    "...........#gG#.",
];

#[rustfmt::skip]
const SPROUT_LIFTED: TextArt = &[
    "...##.........",
    "..#yy#........",
    ".#gGyy#.......",
    ".#gGyyy#....#.",
    ".#ggGyy#...#y#",
    ".#ggGyy#..#yg#",
    "..#ggGy#.#ygG#",
    "..#GgGg#.#gG#.",
    "...##GG##G##..",
    ".....##gG#....",
    "......#gG#....",
    "......#gG#....",
];

#[rustfmt::skip]
const WING_DOWN: TextArt = &[
    "....###.",
    "..##yyg#",
    ".#yyyGg#",
    ".#yyGgg#",
    "#yyGggG#",
    "#yGggG#.",
    "#ggG##..",
    "####....",
];

#[rustfmt::skip]
const WING_OUT: TextArt = &[
    "....#####...",
    "..##yyyyy##.",
    ".#yyyyyyyyg#",
    "#ygGGGGGGGg#",
    ".##gggggggG#",
    "...##GGGG##.",
    ".....####...",
];

#[rustfmt::skip]
const WING_UP: TextArt = &[
    "###.......",
    "#yy###....",
    "#gGyyy#...",
    "#ggGyyy#..",
    ".#ggGyyy#.",
    ".#gggGyy#.",
    "..#GggGy#.",
    "...#GggGg#",
    "....##GGg#",
    "......###.",
];

#[rustfmt::skip]
const BOOT: TextArt = &[
    ".#####....",
    "#tuuut##..",
    "#ttttuuu#.",
    "#Ttttttut#",
    "#TTTTTTTT#",
    ".########.",
];

#[rustfmt::skip]
const BOOT_KICKING: TextArt = &[
    "......###.",
    "..####uut#",
    ".#uuttutT#",
    "#tuttttTT#",
    "#tttttTT#.",
    "#TttTTT#..",
    ".#TTT##...",
    "..###.....",
];

#[rustfmt::skip]
const BOOT_DANGLING: TextArt = &[
    "..####..",
    ".#tuut#.",
    "#Ttttt#.",
    "#Ttttu#.",
    "#TTttuu#",
    ".#TTttu#",
    "..#TTTt#",
    "...####.",
];
