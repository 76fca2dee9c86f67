//! A game on a level drawn as text, in which `@` is the entrance.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_levelgen::{Cell, Level, Spawn, SpawnKind, TileMap};
use framelab_mobs::*;
use framelab_sim::*;
use glam::Vec2;

pub(crate) struct Arena {
    pub(crate) app: App,
}

impl Arena {
    pub(crate) fn at_pace(pace: &str, rows: &[&str]) -> Self {
        Self::with_loop(pace, LoopSettings::default(), rows)
    }

    fn with_loop(pace: &str, game_loop: LoopSettings, rows: &[&str]) -> Self {
        let settings = Settings {
            pace: pace.parse().unwrap(),
            game_loop,
            ..Settings::new(Profile::unpriced())
        };
        let mut app = new_app(settings);
        app.add_plugins(plugin);
        let entrance =
            (0..).zip(rows).find_map(|(y, row)| Some(Cell::new(row.find('@')? as i32, y)));
        let level = Level::from_tiles("prison", TileMap::from_rows(rows), entrance.unwrap());
        enter_level(app.world_mut(), level).unwrap();
        Self { app }
    }

    /// One fixed step in every second frame.
    pub(crate) fn new(rows: &[&str]) -> Self {
        Self::at_pace("60", rows)
    }

    /// A hall 100 cells wide and 8 high, with the hero in column 10 of row 7.
    pub(crate) fn hall_with_loop(pace: &str, game_loop: LoopSettings) -> Self {
        let (air, floor) = (" ".repeat(100), format!("{:>11}{:89}", "@", ""));
        Self::with_loop(pace, game_loop, &[[air.as_str(); 7].as_slice(), &[&floor]].concat())
    }

    pub(crate) fn hall_at_pace(pace: &str) -> Self {
        Self::hall_with_loop(pace, LoopSettings::default())
    }

    pub(crate) fn hall() -> Self {
        Self::hall_at_pace("60")
    }

    /// Plays for `seconds`, calling `watch` after each frame.
    pub(crate) fn watch(&mut self, seconds: f64, mut watch: impl FnMut(&mut Self)) {
        let end = self.resource::<FrameTime>().now() + Nanos::from_seconds(seconds);
        while self.resource::<FrameTime>().now() < end {
            self.app.update();
            watch(self);
        }
    }

    pub(crate) fn play(&mut self, seconds: f64) {
        self.watch(seconds, |_| {});
    }

    pub(crate) fn set_key(&mut self, key: Key, down: bool) {
        self.app.world_mut().resource_mut::<Keyboard>().set(key, down);
    }

    pub(crate) fn tap(&mut self, key: Key) {
        self.set_key(key, true);
        self.set_key(key, false);
    }

    pub(crate) fn hold(&mut self, key: Key, seconds: f64) {
        self.set_key(key, true);
        self.play(seconds);
        self.set_key(key, false);
    }

    pub(crate) fn spawn(&mut self, kind: SpawnKind, x: i32, y: i32) -> Entity {
        spawn(self.app.world_mut(), &Spawn { cell: Cell::new(x, y), kind }).unwrap()
    }

    pub(crate) fn enemy(&mut self, kind: &str, x: i32, y: i32) -> Entity {
        self.spawn(SpawnKind::Enemy { kind: kind.into(), elite: false, guards: None }, x, y)
    }

    pub(crate) fn resource<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub(crate) fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub(crate) fn hero<C: Component>(&self) -> &C {
        self.get(self.resource::<TheHero>().0)
    }

    pub(crate) fn feet(&self) -> Vec2 {
        self.hero::<Body>().feet()
    }

    pub(crate) fn calls(&self, point: &str) -> u64 {
        self.resource::<Ledger>().hooks().find(|hook| hook.name == point).unwrap().calls
    }
}
