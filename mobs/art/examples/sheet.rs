//! Writes `sheet.png`, with every frame of every clip, and a lit room of each look, into a folder:
//!
//! ```text
//! cargo run -p framelab-art --example sheet /tmp
//! ```

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::File;
use std::path::{Path, PathBuf};

use framelab_art::{Art, Costume};
use framelab_levelgen::{Cell, Scenery, TileMap};
use framelab_render_soft::{
    Atlas, Colour, DrawList, Image, Light, Painter, Rect, RegionId, SpriteDraw, text_bounds,
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const CELL: i32 = 24;
const SHEET: Rect = Rect::new(0, 0, 1000, 1500);

const ROOM: [&str; 17] = [
    "##############################",
    "######............############",
    "###.....................######",
    "#.............................",
    "#.............................",
    "#.............................",
    "#.............................",
    "#.................===T==######",
    "#######==............H....####",
    "####.................H.......#",
    "#..........====......H.......#",
    ".....................H........",
    ".....................H........",
    ".....................H........",
    "################..#######~~~##",
    "#########################~~~##",
    "##############################",
];

/// A name, a top left cell and a size in cells.
type Piece = (&'static str, (i32, i32), (i32, i32));

#[rustfmt::skip]
const PRISON: &[Piece] = &[
    ("torch", (8, 10), (1, 2)), ("torch", (19, 10), (1, 2)), ("torch", (4, 4), (1, 2)),
    ("torch", (25, 3), (1, 2)), ("window", (10, 3), (2, 3)), ("banner", (7, 2), (1, 3)),
    ("banner", (22, 3), (1, 3)), ("bars", (4, 11), (2, 2)), ("shackles", (2, 11), (1, 1)),
    ("crack", (9, 7), (1, 1)), ("crack", (27, 10), (1, 1)), ("bricks", (2, 4), (1, 1)),
    ("bricks", (17, 11), (1, 1)), ("grate", (26, 12), (1, 1)), ("chain", (13, 1), (1, 3)),
    ("cage", (16, 1), (1, 3)), ("moss", (5, 9), (1, 1)), ("moss", (19, 2), (1, 1)),
    ("cobweb", (3, 2), (1, 1)), ("bones", (6, 13), (1, 1)), ("rubble", (16, 14), (1, 1)),
    ("straw", (3, 13), (1, 1)), ("candles", (12, 9), (1, 1)), ("bucket", (6, 7), (1, 1)),
    ("weeds", (24, 13), (1, 1)), ("rack", (22, 12), (2, 2)),
];

#[rustfmt::skip]
const GREENHOUSE: &[Piece] = &[
    ("pane", (10, 3), (2, 3)), ("trellis", (4, 11), (2, 2)), ("shelf", (17, 11), (2, 1)),
    ("ivy", (2, 4), (1, 2)), ("ivy", (22, 3), (1, 2)), ("blossom", (8, 6), (1, 1)),
    ("leaves", (7, 6), (1, 1)), ("lantern", (8, 10), (1, 2)), ("lantern", (25, 3), (1, 2)),
    ("vine", (13, 1), (1, 3)), ("vine", (6, 1), (1, 3)), ("basket", (16, 1), (1, 2)),
    ("roots", (5, 9), (1, 1)), ("sapling", (22, 11), (2, 3)), ("bush", (6, 13), (2, 1)),
    ("fern", (3, 13), (1, 1)), ("reeds", (27, 13), (1, 3)), ("mushroom", (16, 14), (1, 1)),
    ("pot", (12, 9), (1, 1)), ("flower", (6, 7), (1, 1)), ("lily", (25, 13), (1, 1)),
];

#[rustfmt::skip]
const BELFRY: &[Piece] = &[
    ("sconce", (8, 10), (1, 2)), ("sconce", (25, 3), (1, 2)), ("gear", (4, 11), (2, 2)),
    ("cog", (3, 11), (1, 1)), ("dial", (3, 3), (3, 3)), ("pipe", (23, 9), (1, 3)),
    ("rivets", (27, 4), (1, 1)), ("slit", (26, 10), (1, 2)), ("bell", (19, 2), (2, 2)),
    ("rope", (22, 2), (1, 3)), ("weight", (7, 1), (1, 3)), ("books", (6, 7), (1, 1)),
    ("barrel", (24, 13), (1, 1)), ("toolbox", (6, 13), (1, 1)), ("nest", (12, 9), (1, 1)),
];

/// A clip, its age in seconds, its pivot, and whether it faces left.
#[rustfmt::skip]
const CAST: [(&str, f32, (i32, i32), bool); 15] = [
    ("prop.door.shut", 0.0, (36, 336), false), ("prop.chest.shut", 0.0, (60, 192), false),
    ("prop.crate", 0.0, (636, 168), false), ("prop.urn", 0.0, (660, 168), false),
    ("prop.cell", 0.0, (330, 240), false), ("prop.gold", 0.0, (350, 240), false),
    ("zombie.windup", 0.3, (300, 336), true), ("zombie.walk", 0.2, (350, 336), true),
    ("shield_bearer.walk", 0.2, (470, 336), true), ("archer.windup", 0.3, (456, 168), true),
    ("grenadier.idle", 0.0, (130, 192), false), ("shot.arrow", 0.0, (390, 132), true),
    ("hero.body.attack", 0.12, (244, 336), false), ("hero.scarf.attack", 0.12, (244, 336), false),
    ("hero.head.attack", 0.12, (244, 336), false),
];

fn main() -> Outcome {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: sheet FOLDER")?);
    let mut atlas = Atlas::default();
    let mut art = Art::paint(&mut atlas);
    for (name, costume) in ron::from_str::<BTreeMap<String, Costume>>(include_str!("costumes.ron"))?
    {
        art.paint_enemy(&mut atlas, &name, &costume);
    }
    save(&contact_sheet(&art, &atlas), &atlas, &folder.join("sheet.png"))?;
    for (look, pieces) in [("prison", PRISON), ("greenhouse", GREENHOUSE), ("belfry", BELFRY)] {
        let room = room(&mut art, &mut atlas, look, pieces)?;
        save(&room, &atlas, &folder.join(format!("{look}.png")))?;
    }
    Ok(())
}

fn contact_sheet(art: &Art, atlas: &Atlas) -> DrawList {
    const LINE: i32 = 88;
    let mut list = DrawList::default();
    list.begin(SHEET.width, SHEET.height, Colour::rgb(84, 82, 94));
    let (mut left, mut top) = (4, 2);
    for name in art.names().filter(|name| !name.starts_with("hero.") || name.contains(".body.")) {
        let frames = stacked_frames(art, name);
        let bounds = |region| atlas.bounds(region, 0, 0, false);
        let frame_width = |layers: &Vec<RegionId>| bounds(layers[0]).width + 8;
        let width =
            frames.iter().map(frame_width).sum::<i32>().max(text_bounds(0, 0, name).width) + 6;
        if left + width > SHEET.width {
            (left, top) = (4, top + LINE);
        }
        list.text(left, top + LINE - 12, name, Colour::WHITE);
        let lowest = frames.iter().map(|layers| bounds(layers[0]).bottom()).max().unwrap_or(0);
        let mut x = left;
        for layers in &frames {
            for &region in layers {
                list.sprite(
                    atlas,
                    SpriteDraw::new(region, x - bounds(layers[0]).x, top + LINE - 14 - lowest),
                );
            }
            x += frame_width(layers);
        }
        left += width;
    }
    list
}

/// For each frame of a clip, the regions that make it up: three for the hero, else one.
fn stacked_frames(art: &Art, name: &str) -> Vec<Vec<RegionId>> {
    let mut names =
        vec![name.to_owned(), name.replace("body", "scarf"), name.replace("body", "head")];
    names.dedup();
    let clips: Vec<_> = names.iter().filter_map(|name| art.clip(name)).collect();
    (0..clips[0].frames.len())
        .map(|frame| clips.iter().map(|clip| clip.frames[frame]).collect())
        .collect()
}

fn room(art: &mut Art, atlas: &mut Atlas, look: &str, pieces: &[Piece]) -> Outcome<DrawList> {
    let scenery = pieces.iter().map(|&(name, (x, y), size)| Scenery {
        name: name.to_owned(),
        cell: Cell::new(x, y),
        size,
        mirrored: false,
    });
    let scenery: Vec<_> = scenery.collect();
    let map = TileMap::from_rows(&ROOM);
    let stage = art.stage_around(atlas, look, &map, &scenery).ok_or("no such look")?;
    let mut lights = Vec::new();
    let mut show = |list: &mut DrawList, name: &str, age, (x, y), mirrored| -> Outcome {
        let clip = art.clip(name).ok_or("no such clip")?;
        list.sprite(atlas, SpriteDraw { mirrored, ..SpriteDraw::new(clip.frame_at(age), x, y) });
        lights.extend(clip.glow.map(|glow| Light {
            x: x + glow.offset.0,
            y: y + glow.offset.1,
            radius: glow.radius,
            colour: glow.colour,
        }));
        Ok(())
    };

    let mut list = DrawList::default();
    list.begin(720, 400, stage.clear);
    for layer in &stage.behind {
        list.tiles(&layer.tiles, 0, 0);
    }
    for &(name, (x, y), _) in pieces {
        show(&mut list, &format!("scenery.{name}"), x as f32 / 12.0, (x * CELL, y * CELL), false)?;
    }
    for layer in &stage.terrain {
        list.tiles(&layer.tiles, 0, 0);
    }
    for (name, age, pivot, mirrored) in CAST {
        show(&mut list, name, age, pivot, mirrored)?;
    }
    list.water(Rect::new(25 * CELL, 14 * CELL, 3 * CELL, 2 * CELL), stage.water, 0);
    list.light(stage.ambient, lights);
    Ok(list)
}

fn save(list: &DrawList, atlas: &Atlas, path: &Path) -> Outcome {
    let mut picture = Image::default();
    Painter::default().paint(list, atlas, &mut picture);
    let picture = picture.scaled(2);
    let mut encoder =
        png::Encoder::new(File::create(path)?, picture.width() as u32, picture.height() as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&picture.to_rgba8())?;
    println!("wrote {}", path.display());
    Ok(())
}
