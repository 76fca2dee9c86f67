//! A frame of the console, driven alone, beside Debian's libretro core on the same ROM.
//!
//! ```sh
//! eval "$(.ci/debian-core)" && cargo bench -p framelab-bench --bench console
//! ```

use std::error::Error;
use std::time::Instant;

use framelab_console::{Console, CpuOptions, Framing, NativeConsole, Rom};
use framelab_desmume::Desmume;
use framelab_guest::{Keys, PICTURE_SIZE, ROM};
use framelab_libretro::Libretro;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The consoles take short turns, so that drift in the machine's speed affects all alike.
const ROUNDS: usize = 40;
const FRAMES_PER_TURN: usize = 60;

const INTERPRETER: CpuOptions = CpuOptions { recompiler: false, double_clock: false };
const RECOMPILER: CpuOptions = CpuOptions { recompiler: true, ..INTERPRETER };
const DOUBLED: CpuOptions = CpuOptions { double_clock: true, ..INTERPRETER };
const BOTH: CpuOptions = CpuOptions { recompiler: true, double_clock: true };

/// A row of a table. A process has one emulator of each kind, so each turn opens its own.
struct Row<'a> {
    name: &'static str,
    open: &'a dyn Fn() -> Result<Box<dyn Console>>,
    cpu: CpuOptions,
}

/// Debian's core exposes no RAM to write to, so only keys drive the hero: he runs, jumps and swings.
fn keys_at(frame: usize) -> Keys {
    let way = if frame < FRAMES_PER_TURN / 2 { Keys::RIGHT } else { Keys::LEFT };
    way | [Keys::START, Keys::A, Keys::NONE, Keys::B][frame / 4 % 4]
}

impl Row<'_> {
    /// Each frame's milliseconds: its keys, its step and the hero's picture. `None` if the console
    /// lacks the row's options.
    fn take_turn(&self, has_hero: bool) -> Result<Option<[f64; FRAMES_PER_TURN]>> {
        let mut console = (self.open)()?;
        if console.set_cpu(self.cpu)? != self.cpu {
            return Ok(None);
        }
        console.load()?;
        let (mut picture, mut times) = ([0; PICTURE_SIZE * PICTURE_SIZE], [0.0; FRAMES_PER_TURN]);
        // The first passes boot the game and compile its code.
        for _ in 0..if has_hero { 3 } else { 1 } {
            for (frame, time) in times.iter_mut().enumerate() {
                let start = Instant::now();
                console.set_keys(keys_at(frame));
                console.step()?;
                console.read_picture(&Framing::default(), &mut picture)?;
                *time = start.elapsed().as_secs_f64() * 1e3;
            }
        }
        if has_hero && picture.iter().all(|&pixel| pixel == 0) {
            return Err(format!("{} shows no hero", self.name).into());
        }
        Ok(Some(times))
    }
}

fn percentile(values: impl IntoIterator<Item = f64>, percent: usize) -> f64 {
    let mut sorted: Vec<f64> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() * percent / 100).copied().unwrap_or(f64::NAN)
}

/// The first row is the peer. A ratio is the median over the rounds, with its quartiles.
fn print_table(game: &str, has_hero: bool, rows: &[Row]) -> Result<()> {
    let mut turns = vec![Vec::new(); rows.len()];
    for _ in 0..ROUNDS {
        for (row, turns) in rows.iter().zip(&mut turns) {
            turns.extend(row.take_turn(has_hero)?);
        }
    }
    // On a new line, since Debian's core prints too.
    println!(
        "\n| A frame of {game}, measured | Median, ms | p95, ms | Times as fast | Quartiles |"
    );
    println!("|---|---|---|---|---|");
    for (Row { name, .. }, own) in rows.iter().zip(&turns) {
        if own.is_empty() {
            println!("| {name} | not on this machine | | | |");
            continue;
        }
        let [median, p95] = [50, 95].map(|it| percentile(own.as_flattened().iter().copied(), it));
        let rounds = turns[0].iter().zip(own);
        let ratios = rounds.map(|(&peer, &own)| percentile(peer, 50) / percentile(own, 50));
        let [low, ratio, high] = [25, 50, 75].map(|it| percentile(ratios.clone(), it));
        println!("| {name} | {median:.3} | {p95:.3} | {ratio:.2} | {low:.2} to {high:.2} |");
    }
    Ok(())
}

/// Our ROM, with its ARM9 in a loop that never halts. It adds, stores and loads.
fn busy_rom() -> Vec<u8> {
    const CODE: [u32; 5] = [0xE3A0_0623, 0xE281_1001, 0xE580_1000, 0xE590_2000, 0xEAFF_FFFB];
    let header_word = |at: usize| bytemuck::pod_read_unaligned::<u32>(&ROM[at..][..4]) as usize;
    let [offset, entry, load_address] = [0x20, 0x24, 0x28].map(header_word);
    let (mut rom, code) = (ROM.to_vec(), CODE.map(u32::to_le_bytes));
    rom[offset + entry - load_address..][..size_of_val(&code)].copy_from_slice(code.as_flattened());
    rom
}

fn desmume(rom: &Rom, paints: bool) -> Result<Box<dyn Console>> {
    let mut console = Desmume::new(rom.clone())?;
    console.set_painting(paints);
    Ok(Box::new(console))
}

fn desmume_rows(open: &dyn Fn() -> Result<Box<dyn Console>>) -> [Row<'_>; 4] {
    [
        ("`desmume`", INTERPRETER),
        ("`desmume`, recompiler", RECOMPILER),
        ("`desmume`, twice the clock", DOUBLED),
        ("`desmume`, both", BOTH),
    ]
    .map(|(name, cpu)| Row { name, open, cpu })
}

fn main() -> Result<()> {
    let core = std::env::var_os("FRAMELAB_DEBIAN_CORE")
        .ok_or("no peer: run `eval \"$(.ci/debian-core)\"` first")?;
    let debian = || Ok(Box::new(Libretro::open(core.as_ref(), Rom::GUEST)?) as _);
    let (ours, painting) = (|| desmume(&Rom::GUEST, false), || desmume(&Rom::GUEST, true));
    let native = || Ok(Box::<NativeConsole>::default() as _);
    let mut rows = Vec::from(desmume_rows(&ours));
    rows.extend([
        Row { name: "`desmume`, painting", open: &painting, cpu: INTERPRETER },
        Row { name: "Debian's libretro core", open: &debian, cpu: INTERPRETER },
        Row { name: "Debian's libretro core, recompiler", open: &debian, cpu: RECOMPILER },
        Row { name: "`native`", open: &native, cpu: INTERPRETER },
    ]);
    print_table("the guest", true, &rows)?;

    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, busy_rom())?;
    let busy = Rom::open(file.path())?;
    print_table("a busy loop", false, &desmume_rows(&|| desmume(&busy, false)))
}
