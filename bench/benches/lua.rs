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

/// Each is some work for `update`.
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

/// Each frame's time in microseconds, from the shortest. The games take turns.
fn time_frames<const N: usize>(games: &mut [App; N], frames: usize) -> [Vec<f64>; N] {
    let mut times = [(); N].map(|()| Vec::with_capacity(frames));
    for _ in 0..frames / 50 {
        for (game, times) in games.iter_mut().zip(&mut times) {
            times.extend((0..50).map(|_| {
                let start = Instant::now();
                game.update();
                start.elapsed().as_secs_f64() * 1e6
            }));
        }
    }
    times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    times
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
        let mut games = [game(&code, "paced")?, game(&without, "paced")?];
        let [with, without] = time_frames(&mut games, 1_000).map(|times| times[times.len() / 2]);
        let modelled = modelled_micros(&games[0]) - modelled_micros(&games[1]);
        println!("| {name} | {:.0} | {modelled:.0} |", with - without);
    }
    Ok(())
}

fn pauses() -> Result<()> {
    println!(
        "\n| Collector | Mean frame, us | p99 | p99.9 | Worst | Worst, modelled | Largest heap, MB |\n|---|---|---|---|---|---|---|"
    );
    let code =
        format!("{NO_GAME} {LIVE_DATA} function update() for i = 1, 300 do last = {{ i }} end end");
    let names = ["paced", "auto"];
    let mut games = [game(&code, names[0])?, game(&code, names[1])?];
    let times = time_frames(&mut games, 10_000);
    for ((name, game), times) in names.into_iter().zip(&games).zip(times) {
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
