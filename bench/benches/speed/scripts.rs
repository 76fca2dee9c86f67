//! Lua's vectors.

use mlua::{Lua, MetaMethod, UserData, UserDataMethods, UserDataRef};

use crate::frames::warm_game;
use crate::{Contest, Result};

const VECTORS: u32 = 20_000;

/// Takes the game out of the frame, so that the mod is nearly all of it.
const NO_GAME: &str =
    "Hook.add('Boot.update', function() end) Hook.add('Boot.render', function() end)";

struct Boxed(glam::Vec3);

impl UserData for Boxed {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::Add, |_, a, b: UserDataRef<Self>| Ok(Self(a.0 + b.0)));
    }
}

pub(crate) fn contests() -> Result<Vec<Contest>> {
    let mut contests = Vec::new();
    for (title, vector) in
        [("a new Lua vector", "Vector3(i, 2, 3)"), ("the sum of two", "one + one")]
    {
        let update = format!(
            "function update() local one = Vector3(1, 2, 3); for i = 1, {VECTORS} do local _ = {vector} end end"
        );
        let contest =
            Contest::new(title, ours(&update)?).against("mlua's userdata", with_mlua(&update)?);
        contests.push(contest.in_batches_of(VECTORS));
    }
    Ok(contests)
}

fn ours(code: &str) -> Result<impl FnMut() + use<>> {
    let code = format!("{NO_GAME} {code}");
    let settings = "hero: asleep, loader: \"cached\", pace: 60, mod: \"bench.lua\"";
    let mut game = warm_game(&format!("({settings}, files: {{ \"bench.lua\": {code:?} }})"))?;
    Ok(move || game.update())
}

/// It runs on the same build of Lua as we do, so only the bindings differ.
fn with_mlua(code: &str) -> Result<impl FnMut() + use<>> {
    let lua = Lua::new();
    let new = lua.create_function(|_, (x, y, z)| Ok(Boxed(glam::Vec3::new(x, y, z))))?;
    lua.globals().set("Vector3", new)?;
    lua.load(code).exec()?;
    let update: mlua::Function = lua.globals().get("update")?;
    update.call::<()>(())?;
    Ok(move || _ = (&lua, update.call::<()>(())))
}
