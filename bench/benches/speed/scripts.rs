//! Lua's vectors, a Flow graph beside the same mod in Lua, and actors on two threads.

use std::path::Path;

use mlua::{Lua, MetaMethod, UserData, UserDataMethods, UserDataRef};

use crate::frames::{game_after, warm_game};
use crate::{Benchmark, Result};

const VECTORS: u32 = 20_000;
const SETTINGS: &str = "hero: asleep, loader: \"cached\", pace: 60";

/// Takes the game out of the frame, so that the mod is nearly all of it. `Boot.update` must stay, since it
/// raises the frame event.
const NO_GAME: &str =
    "for _, point in ipairs({ 'Level.update', 'Level.postUpdate', 'Boot.render' }) do
    Hook.add(point, function() end)
end";

struct Boxed(glam::Vec3);

impl UserData for Boxed {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Add, |_, a, b: UserDataRef<Self>| Ok(Self(a.0 + b.0)));
    }
}

pub(crate) fn benchmarks() -> Result<Vec<Benchmark>> {
    let mut benchmarks = Vec::new();
    for (title, vector) in
        [("a new Lua vector", "Vector3(i, 2, 3)"), ("the sum of two", "one + one")]
    {
        let update = format!(
            "function update() local one = Vector3(1, 2, 3); for i = 1, {VECTORS} do local _ = {vector} end end"
        );
        let benchmark =
            Benchmark::new(title, ours(&update)?).against("mlua's userdata", with_mlua(&update)?);
        benchmarks.push(benchmark.in_batches_of(VECTORS));
    }
    benchmarks.push(
        Benchmark::new("`repel.flow.ron`, pulsing in every frame", repel("repel.flow.ron")?)
            .against("the same mod in Lua", repel("repel.lua")?),
    );
    benchmarks.push(
        Benchmark::new("a step of 2,000 busy actors on two threads", actors(2)?)
            .against("one thread", actors(1)?),
    );
    Ok(benchmarks)
}

/// Runs the example mod on a crowd, with the game's update off so that the crowd stays in range.
fn repel(file: &str) -> Result<impl FnMut() + use<>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/flow");
    let read = |file| std::fs::read_to_string(folder.join(file));
    let (text, nodes) = (read(file)?.replace("0.25", "0"), read("falloff.nodes.ron")?);
    let files =
        format!("{file:?}: {text:?}, \"falloff.nodes.ron\": {nodes:?}, \"idle.lua\": {NO_GAME:?}");
    let crowd = "plan: [(do: Spawn(kind: \"zombie\", count: 300, ahead: 60))]";
    let mut game = warm_game(&format!(
        "({SETTINGS}, mod: [{file:?}, \"idle.lua\"], {crowd}, files: {{ {files} }})"
    ))?;
    Ok(move || game.update())
}

/// Whole frames of the game, each with one fixed step.
fn actors(threads: u32) -> Result<impl FnMut()> {
    const MOD: &str = "
        function update()
            if has_begun then return end
            for _, enemy in ipairs(World.units('enemy')) do Actor.add(enemy, 'mind', { mood = 1.0 }) end
            has_begun = true
        end";
    const MIND: &str = "
        local Mind, near = {}, {}
        function Mind:think()
            local best, x = 0, self.position.x
            for step = 1, 500 do best = math.max(best, (step * self.mood + x) % 97) end
            for _, other in ipairs(Actor.near(200, 2, near)) do best = best + other.mood end
            self.mood = best % 7
            return Vector3(self.mood - 3, self.velocity.y)
        end
        return Mind";
    let spawn = "plan: [(do: Spawn(kind: \"zombie\", count: 2000, scattered: true))], enemies: off";
    let files =
        format!("mod: \"bench.lua\", files: {{ \"bench.lua\": {MOD:?}, \"mind.lua\": {MIND:?} }}");
    let mut game = game_after(
        10,
        &format!(
            "(hero: asleep, loader: \"cached\", pace: 30, script_threads: {threads}, {spawn}, {files})"
        ),
    )?;
    Ok(move || game.update())
}

fn ours(code: &str) -> Result<impl FnMut() + use<>> {
    let code = format!("{NO_GAME} {code}");
    let mut game = warm_game(&format!(
        "({SETTINGS}, mod: \"bench.lua\", files: {{ \"bench.lua\": {code:?} }})"
    ))?;
    Ok(move || game.update())
}

/// mlua runs on the same build of Lua as we do, so only the bindings differ.
fn with_mlua(code: &str) -> Result<impl FnMut() + use<>> {
    let lua = Lua::new();
    let new = lua.create_function(|_, (x, y, z)| Ok(Boxed(glam::Vec3::new(x, y, z))))?;
    lua.globals().set("Vector3", new)?;
    lua.load(code).exec()?;
    let update: mlua::Function = lua.globals().get("update")?;
    update.call::<()>(())?;
    Ok(move || _ = (&lua, update.call::<()>(())))
}
