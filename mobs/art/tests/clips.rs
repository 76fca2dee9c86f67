//! Every clip that the game asks for is there, and keeps to its size, pivot and page.

use std::collections::BTreeMap;

use framelab_art::{Art, Build, Clip, Costume};
use framelab_render_soft::{Atlas, Colour, Rect};

const HERO_MOVES: &str = "idle run jump fall climb attack hurt crouch";
const ENEMY_MOVES: &str = "idle walk windup strike hurt";
const PROPS: &str = "door.shut door.open switch.up switch.down teleport.off teleport.on lore \
                     merchant chest.shut chest.open crate urn exit gold cell food";

/// Names, and the columns and rows that each may fill.
const WALL_SCENERY: [(&str, i32, i32); 7] = [
    ("torch lantern ivy sconce slit", 1, 2),
    ("window pane", 2, 3),
    ("banner pipe", 1, 3),
    ("bars trellis gear", 2, 2),
    ("shackles crack bricks grate blossom leaves cog rivets", 1, 1),
    ("shelf", 2, 1),
    ("dial", 3, 3),
];
const CEILING_SCENERY: [(&str, i32, i32); 4] = [
    ("chain cage vine rope weight", 1, 3),
    ("moss cobweb roots", 1, 1),
    ("basket", 1, 2),
    ("bell", 2, 2),
];
const FLOOR_SCENERY: [(&str, i32, i32); 7] = [
    ("bones rubble straw candles bucket weeds", 1, 1),
    ("fern mushroom pot flower lily", 1, 1),
    ("books barrel toolbox nest", 1, 1),
    ("rack", 2, 2),
    ("reeds", 1, 3),
    ("bush", 2, 1),
    ("sapling", 2, 3),
];

struct Gallery {
    atlas: Atlas,
    art: Art,
    costumes: BTreeMap<String, Costume>,
}

impl Gallery {
    fn new() -> Self {
        let mut atlas = Atlas::default();
        let mut art = Art::paint(&mut atlas);
        let costumes: BTreeMap<String, Costume> =
            ron::from_str(include_str!("../examples/costumes.ron")).expect("valid costumes");
        for (name, costume) in &costumes {
            art.paint_enemy(&mut atlas, name, costume);
        }
        Self { atlas, art, costumes }
    }

    fn clip(&self, name: &str) -> &Clip {
        self.art.clip(name).unwrap_or_else(|| panic!("no clip {name}"))
    }

    /// Each frame's rectangle, with the pivot at 0, 0.
    fn bounds(&self, name: &str) -> impl Iterator<Item = Rect> {
        self.clip(name).frames.iter().map(|&frame| self.atlas.bounds(frame, 0, 0, false))
    }

    /// Each frame of each piece, with the rectangle of its cells.
    fn scenery<'a>(&self, groups: &[(&'a str, i32, i32)]) -> Vec<(&'a str, Rect, Rect)> {
        let mut frames = Vec::new();
        for &(names, columns, rows) in groups {
            let cells = Rect::new(0, 0, 24 * columns, 24 * rows);
            for name in names.split(' ') {
                frames.extend(
                    self.bounds(&format!("scenery.{name}")).map(|frame| (name, frame, cells)),
                );
            }
        }
        frames
    }
}

#[test]
fn no_frame_is_blank_and_every_animation_moves() {
    let gallery = Gallery::new();
    for name in gallery.art.names() {
        let frames = &gallery.clip(name).frames;
        let images: Vec<_> = frames.iter().map(|&frame| gallery.atlas.image(frame)).collect();
        for image in &images {
            assert!(image.pixels().iter().any(|&pixel| pixel != Colour::CLEAR), "{name}");
        }
        // The hero's helm is rigid; it only changes place.
        if images.len() > 1 && !name.starts_with("hero.head") {
            assert!(images.iter().any(|image| *image != images[0]), "{name}");
        }
    }
}

#[test]
fn the_heros_three_sprites_keep_time_and_alone_fill_the_outfit_page() {
    let gallery = Gallery::new();
    for movement in HERO_MOVES.split(' ') {
        let [body, scarf, head] = ["body", "scarf", "head"].map(|part| {
            let clip = gallery.clip(&format!("hero.{part}.{movement}"));
            (clip.frames.len(), clip.frames_per_second, clip.looped)
        });
        assert_eq!([body, body], [scarf, head], "{movement}");
    }
    for name in gallery.art.names() {
        for &frame in &gallery.clip(name).frames {
            let on_outfit_page = gallery.atlas.page_of(frame) == gallery.art.outfit_page();
            assert_eq!(on_outfit_page, name.starts_with("hero."), "{name}");
        }
    }
}

#[test]
fn the_swing_lasts_three_tenths_of_a_second_then_holds_while_the_run_loops() {
    let gallery = Gallery::new();
    let (attack, run) = (gallery.clip("hero.body.attack"), gallery.clip("hero.body.run"));
    assert_eq!(attack.frames.len() as f32 / attack.frames_per_second, 0.3);
    assert_eq!(Some(&attack.frame_at(9.0)), attack.frames.last());
    assert_eq!(run.frame_at(run.frames.len() as f32 / run.frames_per_second), run.frames[0]);
}

#[test]
fn enemies_and_props_stand_on_their_pivots() {
    let gallery = Gallery::new();
    let enemies = gallery
        .costumes
        .keys()
        .flat_map(|name| ENEMY_MOVES.split(' ').map(move |movement| format!("{name}.{movement}")));
    for name in enemies.chain(PROPS.split(' ').map(|prop| format!("prop.{prop}"))) {
        for frame in gallery.bounds(&name) {
            assert!(
                (-2..=0).contains(&frame.bottom()) && frame.contains(0, -4),
                "{name} {frame:?}"
            );
        }
    }
    for name in ["shadow", "shot.arrow", "shot.grenade"] {
        assert!(gallery.bounds(name).all(|frame| frame.contains(0, 0)), "{name}");
    }
}

#[test]
fn scenery_fits_its_cells_and_touches_what_holds_it() {
    let gallery = Gallery::new();
    let all = [&WALL_SCENERY[..], &CEILING_SCENERY, &FLOOR_SCENERY].concat();
    for (name, frame, cells) in gallery.scenery(&all) {
        assert_eq!(frame.intersection(cells), Some(frame), "{name}");
    }
    for (name, frame, _) in gallery.scenery(&CEILING_SCENERY) {
        assert_eq!(frame.y, 0, "{name}");
    }
    for (name, frame, cells) in gallery.scenery(&FLOOR_SCENERY) {
        assert_eq!(frame.bottom(), cells.bottom(), "{name}");
    }
    for name in "torch window candles lantern mushroom sconce slit".split(' ') {
        assert!(gallery.clip(&format!("scenery.{name}")).glow.is_some(), "{name}");
    }
    for name in ["scenery.torch", "scenery.lantern", "scenery.sconce", "scenery.gear"] {
        assert!(gallery.clip(name).looped, "{name}");
    }
}

#[test]
fn the_hud_has_exact_sizes() {
    let gallery = Gallery::new();
    for (names, width, height) in [
        ("life_frame", 128, 12),
        ("slot", 28, 28),
        ("map_frame", 100, 60),
        ("sword bow flask bomb lock", 24, 24),
        ("heart gold cell clock", 10, 10),
        ("digits", 7, 10),
    ] {
        for name in names.split(' ') {
            for frame in gallery.bounds(&format!("hud.{name}")) {
                assert_eq!(frame, Rect::new(0, 0, width, height), "{name}");
            }
        }
    }
    assert_eq!(gallery.clip("hud.digits").frames.len(), 11);
}

#[test]
fn an_absurd_build_is_drawn_as_the_nearest_sane_one() {
    let Gallery { mut atlas, mut art, costumes } = Gallery::new();
    let mut first_frame = |height, girth, hunch| {
        let costume =
            Costume { build: Build { height, girth, hunch }, ..costumes["zombie"].clone() };
        art.paint_enemy(&mut atlas, "odd", &costume);
        atlas.image(art.clip("odd.idle").unwrap().frames[0])
    };
    assert_eq!(first_frame(1e30, f32::NAN, -5.0), first_frame(96.0, 0.6, 0.0));
}

#[test]
fn a_mistyped_costume_field_is_refused() {
    let error = ron::from_str::<Costume>("(skinn: (1, 2, 3))").unwrap_err();
    assert!(error.to_string().contains("skinn"), "{error}");
}
