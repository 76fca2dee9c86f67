//! Validating a biome. The checks of each room's own text are in `template/`.
//!
//! The limits here bound the generator's work on any plan.

use std::cell::RefCell;
use std::sync::Arc;

use crate::biome::{Density, DoorKind, Plan, Span};
use crate::nav::MAX_SWITCHES;
use crate::template::{Template, playable};
use crate::{Biome, BiomeError, Level, Role, builder};

const VERSION: u32 = 1;
const MAX_NODES: u64 = 96;
const MAX_ROOMS: usize = 128;
const MAX_TABLE_ROWS: usize = 64;
const MAX_EXTENT: u16 = 1024;
const MAX_PASSAGE_LENGTH: u16 = 32;
const MAX_PIECE_SIDE: u8 = 8;
const MAX_COST: u16 = 100;
const MAX_SPAWNS: usize = 10_000;
const MAX_SCENERY: usize = 100_000;

type Checked = Result<(), BiomeError>;

thread_local! {
    /// The last biome that passed, with its rooms. It is validated when it is read, and again for each level.
    static LAST_VALID: RefCell<Option<(Biome, Vec<Arc<Template>>)>> = const { RefCell::new(None) };
}

impl Biome {
    /// Finds the first mistake in the plan, the tables or the rooms.
    ///
    /// A biome that passes may still ask for more than fits, which only generating can tell.
    pub fn validate(&self) -> Result<(), BiomeError> {
        self.templates().map(drop)
    }

    /// Validates the biome, and gives its rooms with their mirror images.
    pub(crate) fn templates(&self) -> Result<Vec<Arc<Template>>, BiomeError> {
        LAST_VALID.with_borrow_mut(|last| match last {
            Some((biome, templates)) if biome == self => Ok(templates.clone()),
            _ => Ok(last.insert((self.clone(), self.read_templates()?)).1.clone()),
        })
    }

    fn read_templates(&self) -> Result<Vec<Arc<Template>>, BiomeError> {
        settings(self)?;
        let mut templates = Vec::new();
        for (index, room) in self.rooms.iter().enumerate() {
            let template = Template::read(index, room)
                .and_then(|it| playable::check(&it).map(|()| it))
                .map_err(|cause| BiomeError::new(format!("room \"{}\"", room.name), cause))?
                .under_rock(builder::rows_over_rooms(self.builder));
            if !room.never_mirrored {
                templates.push(Arc::new(template.mirror_image()));
            }
            templates.push(Arc::new(template));
        }
        Ok(templates)
    }
}

fn require(holds: bool, place: &str, cause: impl Into<String>) -> Checked {
    if holds { Ok(()) } else { Err(BiomeError::new(place, cause)) }
}

/// Densities multiply with sizes, so only a finished level shows whether it holds too much.
pub(crate) fn check_contents(level: &Level) -> Checked {
    let counts = [
        ("enemies and props", level.spawns.len(), MAX_SPAWNS),
        ("scenery", level.scenery.len(), MAX_SCENERY),
    ];
    counts.into_iter().try_for_each(|(place, count, most)| {
        require(count <= most, place, format!("this level would hold {count}; the limit is {most}"))
    })
}

fn settings(biome: &Biome) -> Checked {
    let cause = match biome.version {
        0 => "format versions start at 1".to_owned(),
        newer => format!("format version {newer} needs a newer framelab; this one reads {VERSION}"),
    };
    require(biome.version == VERSION, "version", cause)?;
    room_list(biome)?;
    main_path(biome)?;
    branches(biome)?;
    plan_size(&biome.plan)?;
    tables(biome)
}

fn room_list(biome: &Biome) -> Checked {
    require(biome.rooms.len() <= MAX_ROOMS, "rooms", format!("at most {MAX_ROOMS} are allowed"))?;
    for (index, room) in biome.rooms.iter().enumerate() {
        let is_new = biome.rooms[..index].iter().all(|earlier| earlier.name != room.name);
        require(is_new, &format!("room \"{}\"", room.name), "another room has this name")?;
    }
    Ok(())
}

fn main_path(biome: &Biome) -> Checked {
    let path = &biome.plan.main_path;
    require(path.len() >= 2, "plan.main_path", "it needs an Entrance and an Exit")?;
    let mut passed_combat = false;
    for (index, stretch) in path.iter().enumerate() {
        let place = &format!("plan.main_path[{index}]");
        let is_single = |role| stretch.role == role && stretch.count == Span(1, 1);
        if index == 0 {
            let holds = is_single(Role::Entrance) && stretch.door == DoorKind::Absent;
            require(holds, place, "the path must start with one Entrance, which has no door")?;
        } else if index == path.len() - 1 {
            require(is_single(Role::Exit), place, "the path must end with one Exit")?;
        } else {
            listable_role(stretch.role, place)?;
        }
        has_room(biome, stretch.role, place)?;
        ordered(stretch.count, place)?;
        match stretch.door {
            DoorKind::Absent | DoorKind::Plain => {}
            DoorKind::Trigger => {
                let cause = "its switch needs an earlier Combat room to branch from";
                require(passed_combat, place, cause)?;
                has_room(biome, Role::Switch, place)?;
            }
            DoorKind::Timed(_) | DoorKind::Challenge => {
                let cause = "timed and challenge doors may only guard branches";
                return Err(BiomeError::new(place, cause));
            }
        }
        passed_combat |= stretch.role == Role::Combat && stretch.count.0 > 0;
    }
    Ok(())
}

fn branches(biome: &Biome) -> Checked {
    let path = &biome.plan.main_path;
    let has_combat = path.iter().any(|stretch| stretch.role == Role::Combat && stretch.count.0 > 0);
    for (index, branch) in biome.plan.branches.iter().enumerate() {
        let place = &format!("plan.branches[{index}]");
        require(has_combat, place, "it needs a Combat room on the main path to branch from")?;
        require(!branch.rooms.is_empty(), place, "it has no rooms")?;
        ordered(branch.count, place)?;
        for &role in &branch.rooms {
            listable_role(role, place)?;
            has_room(biome, role, place)?;
        }
        match branch.door {
            DoorKind::Trigger => has_room(biome, Role::Switch, place)?,
            DoorKind::Timed(seconds) => {
                let holds = seconds.is_finite() && seconds > 0.0;
                require(holds, place, "a timed door needs a positive number of seconds")?;
            }
            DoorKind::Absent | DoorKind::Plain | DoorKind::Challenge => {}
        }
    }
    Ok(())
}

/// Checks that the plan may list `role` between its Entrance and its Exit, or on a branch.
fn listable_role(role: Role, place: &str) -> Checked {
    let is_end = matches!(role, Role::Entrance | Role::Exit);
    require(!is_end, place, format!("a level has only one {role:?}"))?;
    require(role != Role::Switch, place, "Switch rooms come with `door: Trigger`; do not list them")
}

fn has_room(biome: &Biome, role: Role, place: &str) -> Checked {
    let exists = biome.rooms.iter().any(|room| room.role == role);
    require(exists, place, format!("no room has the role {role:?}"))
}

fn ordered(Span(least, most): Span, place: &str) -> Checked {
    require(least <= most, place, format!("({least}, {most}) must give the least first"))
}

fn plan_size(plan: &Plan) -> Checked {
    let (mut nodes, mut switches) = (0, 0);
    for stretch in &plan.main_path {
        nodes += u64::from(stretch.count.1);
        switches += u64::from(stretch.door == DoorKind::Trigger);
    }
    for branch in &plan.branches {
        let count = u64::from(branch.count.1);
        nodes += count * branch.rooms.len() as u64;
        switches += count * u64::from(branch.door == DoorKind::Trigger);
    }
    nodes += switches;
    let cause = format!("it may ask for {nodes} rooms; the limit is {MAX_NODES}");
    require(nodes <= MAX_NODES, "plan", cause)?;
    let cause = format!("it may ask for {switches} trigger doors; the limit is {MAX_SWITCHES}");
    require(switches <= MAX_SWITCHES as u64, "plan", cause)?;

    let holds = plan.extent.0.max(plan.extent.1) <= MAX_EXTENT;
    require(holds, "plan.extent", format!("neither side may be over {MAX_EXTENT}"))?;
    for (place, length) in
        [("plan.corridor_length", plan.corridor_length), ("plan.shaft_length", plan.shaft_length)]
    {
        ordered(length, place)?;
        let holds = length.0 >= 1 && length.1 <= MAX_PASSAGE_LENGTH;
        require(holds, place, format!("lengths run from 1 to {MAX_PASSAGE_LENGTH}"))?;
    }
    Ok(())
}

fn tables(biome: &Biome) -> Checked {
    let (enemies, scenery) = (&biome.enemies, &biome.scenery);
    for (place, rows) in [
        ("enemies.kinds", enemies.kinds.len()),
        ("props", biome.props.len()),
        ("scenery.pieces", scenery.pieces.len()),
    ] {
        let cause = format!("at most {MAX_TABLE_ROWS} entries are allowed");
        require(rows <= MAX_TABLE_ROWS, place, cause)?;
    }
    density(enemies.budget_per_100_tiles, "enemies.budget_per_100_tiles")?;
    let holds = enemies.kinds.iter().any(|enemy| enemy.weight > 0);
    require(holds, "enemies.kinds", "it needs a kind with a weight above 0")?;
    for enemy in &enemies.kinds {
        let place = &format!("enemy \"{}\"", enemy.kind);
        let cause = format!("its cost must be at least 1, and at most {MAX_COST}");
        require((1..=MAX_COST).contains(&enemy.cost), place, cause)?;
    }
    for (index, &(_, amount)) in biome.props.iter().enumerate() {
        density(amount, &format!("props[{index}]"))?;
    }
    density(scenery.per_100_cells, "scenery.per_100_cells")?;
    let (across, down) = scenery.light.spacing;
    require(across.min(down) >= 1, "scenery.light.spacing", "each must be at least 1")?;
    piece_size(&scenery.light.name, scenery.light.size)?;
    scenery.pieces.iter().try_for_each(|piece| piece_size(&piece.name, piece.size))
}

fn density(Density(amount): Density, place: &str) -> Checked {
    require((0.0..=100.0).contains(&amount), place, format!("{amount} is not between 0 and 100"))
}

fn piece_size(name: &str, (width, height): (u8, u8)) -> Checked {
    let holds = width.min(height) >= 1 && width.max(height) <= MAX_PIECE_SIDE;
    let cause = format!("each side must be 1 to {MAX_PIECE_SIDE} cells");
    require(holds, &format!("scenery \"{name}\""), cause)
}
