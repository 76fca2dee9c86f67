//! What Lua's work really costs, beside its price in the profile; and the pacer's pauses beside
//! those of Lua's own pacing.
//!
//! ```sh
//! cargo bench -p framelab-bench --bench lua
//! ```

use std::error::Error;
use std::time::Instant;

use bevy_app::App;
use framelab_scenarios::Scenario;
use framelab_sim::Ledger;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Takes the game out of the frame, so that the mod is nearly all of it.
const NO_GAME: &str =
    "Hook.add('Boot.update', function() end) Hook.add('Boot.render', function() end)";
/// 10 MB.
const LIVE_DATA: &str = "
    live = {}
    for group = 1, 300 do
        live[group] = {}
        for index = 1, 300 do live[group][index] = { index, group } end
    end";

/// Each workload's name, and the body of its `update`.
const WORKLOADS: [(&str, &str); 5] = [
    (
        "arithmetic and tables",
        "local t = list; for i = 1, 20000 do t[i % 64 + 1] = t[i % 32 + 1] * 0.5 + i end",
    ),
    (
        "vectors",
        "local b = Vector3(1, 2); for _ = 1, 3000 do local _ = 2 * b + Vector3(1, 0, 0) end",
    ),
    ("units", "local it = World.hero(); for _ = 1, 3000 do Unit.position(it); Unit.life(it) end"),
    ("searches", "for _ = 1, 200 do World.nearest(Vector3(0, 0), 100) end"),
    ("garbage", "for i = 1, 3000 do last = { i } end"),
];

fn game(code: &str, collector: &str) -> Result<App> {
    let settings = format!("hero: asleep, loader: \"cached\", pace: 60, lua_gc: {collector}");
    let text = format!("({settings}, mod: \"bench.lua\", files: {{ \"bench.lua\": {code:?} }})");
    Ok(Scenario::parse("bench", &text)?.assemble()?)
}

/// Runs `frames` frames. Returns the game, and the frames' times in microseconds, sorted.
///
/// Runs repeat exactly, so each frame gets its best time of three, which removes machine noise.
fn timed(code: &str, collector: &str, frames: usize) -> Result<(App, Vec<f64>)> {
    let (mut times, mut app) = (vec![f64::INFINITY; frames], App::empty());
    for _ in 0..3 {
        app = game(code, collector)?;
        for least in &mut times {
            let start = Instant::now();
            app.update();
            *least = least.min(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    times.sort_by(f64::total_cmp);
    Ok((app, times))
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn modelled_micros(game: &App) -> f64 {
    let ledger = game.world().resource::<Ledger>();
    let of_lua = ledger.meters().filter(|meter| meter.name.starts_with("lua."));
    of_lua.map(|meter| meter.time.millis() * 1e3).sum::<f64>() / ledger.frames() as f64
}

fn prices() -> Result<()> {
    println!("| A frame's work | Measured, us | Modelled, us |\n|---|---|---|");
    let in_update = |work| {
        format!(
            "{NO_GAME} list = {{}} for i = 1, 64 do list[i] = i end function update() {work} end"
        )
    };
    let pass_through = "Hook.add('Entity.canUpdate', function(orig, it) return orig(it) end)";
    let workloads = WORKLOADS.map(|(name, work)| (name, in_update(work), in_update("")));
    for (name, code, without) in workloads.into_iter().chain([(
        "a handler that passes calls on",
        pass_through.to_owned(),
        String::new(),
    )]) {
        let (with, without) = (timed(&code, "paced", 600)?, timed(&without, "paced", 600)?);
        let modelled = modelled_micros(&with.0) - modelled_micros(&without.0);
        println!("| {name} | {:.0} | {modelled:.0} |", mean(&with.1) - mean(&without.1));
    }
    Ok(())
}

fn pauses() -> Result<()> {
    println!(
        "\n| Collector | Mean frame, us | p99 | p99.9 | Worst | Worst, modelled | Largest heap, MB |\n|---|---|---|---|---|---|---|"
    );
    let code =
        format!("{NO_GAME} {LIVE_DATA} function update() for i = 1, 300 do last = {{ i }} end end");
    for name in ["paced", "auto"] {
        let (game, times) = timed(&code, name, 10_000)?;
        let ledger = game.world().resource::<Ledger>();
        let heap = ledger.mods().find_map(|(id, _)| ledger.script_heap(id)).ok_or("no heap")?;
        let [p99, p999, worst] = [9_900, 9_990, 9_999].map(|rank| times[rank]);
        let (modelled, megabytes) =
            (heap.most_collecting.millis() * 1e3, heap.most_total.kb() / 1e3);
        println!(
            "| `{name}` | {:.0} | {p99:.0} | {p999:.0} | {worst:.0} | {modelled:.0} | {megabytes:.1} |",
            mean(&times)
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    prices()?;
    pauses()
}
