//! A frame of the console, driven alone, beside Debian's libretro core on the same ROM.
//!
//! ```sh
//! eval "$(.ci/debian-core)" && cargo bench -p framelab-bench --bench console
//! ```

use std::error::Error;
use std::time::{Duration, Instant};

use framelab_console::{Console, ConsoleError, Framing, NativeConsole, Rom};
use framelab_desmume::Desmume;
use framelab_guest::{Keys, PICTURE_SIZE};
use framelab_libretro::Libretro;

/// The consoles take short turns, so that drift in the machine's speed affects all alike.
const ROUNDS: usize = 100;
const FRAMES_PER_TURN: usize = 60;

/// Debian's core exposes no RAM to write to, so only keys drive the hero: he runs, jumps and swings.
fn keys_at(frame: usize) -> Keys {
    let way = if frame < FRAMES_PER_TURN / 2 { Keys::RIGHT } else { Keys::LEFT };
    way | [Keys::START, Keys::A, Keys::NONE, Keys::B][frame / 4 % 4]
}

/// Times each frame: its keys, its step and the hero's picture.
fn take_turn(console: &mut dyn Console, times: &mut Vec<Duration>) -> Result<(), Box<dyn Error>> {
    let mut picture = [0; PICTURE_SIZE * PICTURE_SIZE];
    for frame in 0..FRAMES_PER_TURN {
        let start = Instant::now();
        console.set_keys(keys_at(frame));
        console.step()?;
        console.read_picture(&Framing::default(), &mut picture)?;
        times.push(start.elapsed());
    }
    if picture.iter().all(|&pixel| pixel == 0) {
        return Err(format!("{} shows no hero", console.name()).into());
    }
    Ok(())
}

fn loaded<C: Console>(console: Result<C, ConsoleError>) -> Result<C, ConsoleError> {
    let mut console = console?;
    console.load()?;
    Ok(console)
}

fn main() -> Result<(), Box<dyn Error>> {
    let core = std::env::var_os("FRAMELAB_DEBIAN_CORE")
        .ok_or("no peer: run `eval \"$(.ci/debian-core)\"` first")?;
    let mut debian = loaded(Libretro::open(core.as_ref(), Rom::GUEST))?;
    let mut ours = loaded(Desmume::new(Rom::GUEST))?;
    let mut native = NativeConsole::default();

    let mut times: [Vec<Duration>; 4] = Default::default();
    for _ in 0..ROUNDS {
        take_turn(&mut debian, &mut times[0])?;
        for (paints, times) in [true, false].into_iter().zip(&mut times[1..]) {
            ours.set_painting(paints);
            take_turn(&mut ours, times)?;
        }
        take_turn(&mut native, &mut times[3])?;
    }

    times.iter_mut().for_each(|times| times.sort());
    let millis =
        |times: &[Duration], percent: usize| times[times.len() * percent / 100].as_secs_f64() * 1e3;
    println!("| A frame, measured | Median, ms | p95, ms | Times as fast as Debian's core |");
    println!("|---|---|---|---|");
    let names = ["Debian's libretro core", "`desmume`, painting", "`desmume`", "`native`"];
    for (name, own) in names.into_iter().zip(&times) {
        let (median, p95) = (millis(own, 50), millis(own, 95));
        println!("| {name} | {median:.3} | {p95:.3} | {:.1} |", millis(&times[0], 50) / median);
    }
    Ok(())
}
