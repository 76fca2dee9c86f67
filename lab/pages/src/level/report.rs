//! One level, as JSON and as text.

use std::collections::BTreeMap;
use std::fmt;

use framelab_levelgen::{Level, Link, Lock, Room, SpawnKind};
use serde::Serialize;

use super::counts::Counts;
use super::names;

/// A description of one level. It serializes to the JSON of `framelab level`, and displays as text.
#[derive(Serialize)]
pub struct LevelReport {
    biome: String,
    seed: u64,
    #[serde(flatten)]
    counts: Counts,
    entrance: [i32; 2],
    exit: [i32; 2],
    mobs_by_kind: BTreeMap<String, usize>,
    restarts: Vec<Failure>,
    room_list: Vec<RoomEntry>,
    links: Vec<LinkEntry>,
    tiles: Vec<String>,
}

/// A seed from which no level came, and why.
#[derive(Serialize)]
pub(super) struct Failure {
    pub(super) seed: u64,
    pub(super) reason: String,
}

#[derive(Serialize)]
struct RoomEntry {
    name: String,
    role: String,
    /// The left column, the top row, the width and the height.
    area: [i32; 4],
    mirrored: bool,
    on_main_path: bool,
}

/// A link between two rooms, which are given by their indices in `room_list`.
#[derive(Serialize)]
struct LinkEntry {
    from: usize,
    to: usize,
    door: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opened_in: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f32>,
}

impl LevelReport {
    /// Describes `level`, which was generated from `biome` and `seed`.
    pub fn of(biome: String, seed: u64, level: &Level) -> Self {
        let mut mobs_by_kind = BTreeMap::new();
        for spawn in &level.spawns {
            if let SpawnKind::Enemy { kind, .. } = &spawn.kind {
                *mobs_by_kind.entry(kind.clone()).or_default() += 1;
            }
        }
        let restarts =
            level.restarts.iter().map(|it| Failure { seed: it.seed, reason: it.reason.clone() });
        Self {
            biome,
            seed,
            counts: Counts::of(level),
            entrance: [level.entrance.x, level.entrance.y],
            exit: [level.exit.x, level.exit.y],
            mobs_by_kind,
            restarts: restarts.collect(),
            room_list: level.rooms.iter().map(RoomEntry::of).collect(),
            links: level.links.iter().map(|link| LinkEntry::of(level, link)).collect(),
            tiles: level.tiles.to_rows(),
        }
    }

    /// The biome, seed and size, on one line.
    pub fn headline(&self) -> String {
        let Counts { rooms, width, height, .. } = self.counts;
        format!("{}, seed {}: {rooms} rooms in {width} x {height} cells", self.biome, self.seed)
    }

    fn write_rooms(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Rooms, with side rooms indented")?;
        let names = self.room_list.iter().map(|room| room.name.chars().count());
        let width = names.max().unwrap_or_default().min(40);
        for (number, room) in self.room_list.iter().enumerate() {
            let role = format!("{}{}", if room.on_main_path { "" } else { "  " }, room.role);
            let link = self.links.iter().find(|link| link.to == number);
            let way_in = link.map(LinkEntry::to_string).unwrap_or_default();
            let line = format!("{number:>4}  {role:<12}{:<width$}  {way_in}", room.name);
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

impl RoomEntry {
    fn of(room: &Room) -> Self {
        let area = room.area;
        Self {
            name: room.template.clone(),
            role: names::role(room.role),
            area: [area.min.x, area.min.y, area.width(), area.height()],
            mirrored: room.mirrored,
            on_main_path: room.on_main_path,
        }
    }
}

impl LinkEntry {
    fn of(level: &Level, link: &Link) -> Self {
        Self {
            from: link.from,
            to: link.to,
            door: link.door.map(names::door),
            opened_in: link.door.and_then(|lock| names::opening_room(level, lock)),
            seconds: if let Some(Lock::Timed(seconds)) = link.door { Some(seconds) } else { None },
        }
    }
}

impl fmt::Display for LinkEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {}", self.from)?;
        self.door.iter().try_for_each(|door| write!(f, " by a {door} door"))?;
        self.opened_in.iter().try_for_each(|room| write!(f, ", opened in {room}"))?;
        self.seconds.iter().try_for_each(|seconds| write!(f, ", open for {seconds} s"))
    }
}

impl fmt::Display for LevelReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counts { attempts, mobs, other_spawns, scenery, scenery_in_first_view, .. } =
            self.counts;
        writeln!(f, "{}\n", self.headline())?;
        for (attempt, Failure { seed, reason }) in (1..).zip(&self.restarts) {
            writeln!(f, "Attempt {attempt}, from seed {seed}, was given up: {reason}.")?;
        }
        writeln!(f, "The rooms fitted at attempt {attempts}.\n")?;
        self.write_rooms(f)?;

        let kinds: Vec<_> =
            self.mobs_by_kind.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        let kinds = if mobs == 0 { String::new() } else { format!(" ({})", kinds.join(", ")) };
        writeln!(f, "\nEnemies       {mobs}{kinds}")?;
        writeln!(f, "Other spawns  {other_spawns}")?;
        writeln!(f, "Scenery       {scenery} ({scenery_in_first_view} in the first view)")?;
        for (name, [x, y]) in [("Entrance", self.entrance), ("Exit", self.exit)] {
            writeln!(f, "{name:<14}column {x}, row {y}")?;
        }
        Ok(())
    }
}
