//! Lessons on the fixed timestep, and how it relates to frames.

use framelab_mobs::{Body, TheHero, drawn_at};
use framelab_sim::Nanos;
use framelab_study::Error;

use super::experiment::{Setup, Trial, figure};
use super::{Drawing, Findings, Lesson};

const FRAMES_DRAWN: usize = 60;

fn steps(trial: &Trial) -> Drawing {
    let steps = trial.frames.iter().take(FRAMES_DRAWN).map(|frame| frame.fixed_steps as f32);
    Drawing::Bars("fixed steps in the frame", steps.collect())
}

pub(super) const TWO_CLOCKS: Lesson = Lesson {
    name: "two-clocks",
    title: "Two clocks",
    idea: "Physics ticks at a fixed 30 steps a second, so that a jump is the same on every machine. Frames come as fast as they can. Each frame adds its time to an accumulator, and runs as many whole steps as the accumulator holds. The remainder says how far between its last two steps to draw each sprite, which is called interpolation.",
    question: "At 20 frames a second, and at 144, how many steps does a frame hold? At 144, in how many frames does the running hero move?",
    run: two_clocks,
    to_try: "Set `pace`, the frame rate, to 30, and then to 31. What pattern do the steps make? `framelab play` draws it with overlay 4.",
};

fn two_clocks() -> Result<Findings, Error> {
    let (mut cases, mut sentences) = (Vec::new(), Vec::new());
    for hertz in [20, 60, 144] {
        let plan = "plan: [(do: Press(Right))]";
        let setup = Setup::of(&["hero: asleep", "seconds: 1", plan]).and(format!("pace: {hertz}"));
        let mut places = Vec::new();
        let trial = setup.watch(|run, _| {
            let (world, hero) = (run.world(), run.world().resource::<TheHero>().0);
            places.push([world.get::<Body>(hero).map(Body::feet), drawn_at(world, hero)]);
        })?;
        let percent = |count: usize, of: usize| 100.0 * count as f64 / of as f64;
        // Skips the first fifth of the run, while the hero gets up to speed.
        let moves = places[places.len() / 5..].windows(2);
        let [body, sprite] = [0, 1].map(|it| {
            percent(moves.clone().filter(|pair| pair[0][it] != pair[1][it]).count(), moves.len())
        });
        let frames = &trial.frames[places.len() / 5 + 1..];
        let [none, one, two] = [0, 1, 2].map(|steps| {
            percent(frames.iter().filter(|frame| frame.fixed_steps == steps).count(), frames.len())
        });
        sentences.push(format!("At {hertz} a second, {none:.0}% of frames hold no step, {one:.0}% one and {two:.0}% two; his body moves in {body:.0}% and his sprite in {sprite:.0}%."));
        let figures = vec![
            figure("frames with no step, %", none, 0),
            figure("with one step, %", one, 0),
            figure("with two steps, %", two, 0),
            figure("steps in the second", trial.summary.fixed_steps as f64, 0),
            figure("frames in which his body moves, %", body, 0),
            figure("frames in which his sprite moves, %", sprite, 0),
        ];
        cases.push(trial.case(&format!("{hertz} a second"), steps(&trial), figures));
    }
    let answer = sentences.join(" ")
        + " Interpolating between steps is what makes slow physics look smooth.";
    Ok(Findings { cases, answer })
}

pub(super) const LOST_INPUT: Lesson = Lesson {
    name: "lost-input",
    title: "Lost input",
    idea: "A key press belongs to the frame in which it arrives. A mod that wants to act on it in the physics can check the key there, in the fixed step. Or it can check in every frame, and buffer the press until a step uses it. Here a key is tapped again and again, at 144 frames a second.",
    question: "Of all the taps, how many does the mod see if it checks in the fixed step?",
    run: lost_input,
    to_try: "Tap every 0.01 s, and set `seconds` to 6, so that it prints how many it saw. Buffering one press is no longer enough; what would be?",
};

fn lost_input() -> Result<Findings, Error> {
    const CHECKS_IN_THE_STEP: &str = r#"
        taps, seen = 0, 0
        function update() if Keyboard.pressed("V") then taps = taps + 1 end end
        Hook.add("Hero.fixedUpdate", function(orig, hero)
            if Keyboard.pressed("V") then seen = seen + 1; Cost.spend(1) end
            orig(hero)
        end)"#;
    const BUFFERS_THE_PRESS: &str = r#"
        taps, seen = 0, 0
        function update() if Keyboard.pressed("V") then taps, is_waiting = taps + 1, true end end
        Hook.add("Hero.fixedUpdate", function(orig, hero)
            if is_waiting then seen, is_waiting = seen + 1, false; Cost.spend(1) end
            orig(hero)
        end)"#;
    let base = Setup::of(&[
        "hero: asleep",
        "seconds: 5",
        "pace: 144",
        r#"plan: [(at: 0.1, every: 0.113, until: 4.6, do: Tap(V)), (at: 5, do: Lua(code: "print(seen .. ' of ' .. taps)"))]"#,
    ]);
    let (mut cases, mut counts) = (Vec::new(), Vec::new());
    for (label, code) in
        [("checks in the step", CHECKS_IN_THE_STEP), ("buffers the press", BUFFERS_THE_PRESS)]
    {
        let mut trial = base.with_lua(code).play()?;
        let (taps, seen) = (trial.evaluate("taps")?, trial.evaluate("seen")?);
        counts.push(format!("{seen} of {taps}"));
        let drawing = trial.bars("taps seen", |frame| f64::from(frame.record.spent > Nanos::ZERO));
        cases.push(trial.case(label, drawing, vec![("taps", taps), ("seen", seen)]));
    }
    let answer = format!(
        "Checking in the step, the mod sees {}: only the taps that fall in a frame with a step. Buffering the press, it sees {}. The faster the machine, the more the first way loses, which is why such a bug gets past its author.",
        counts[0], counts[1]
    );
    Ok(Findings { cases, answer })
}

pub(super) const SPIRAL: Lesson = Lesson {
    name: "spiral",
    title: "The catch-up spiral, and its cap",
    idea: "A long frame leaves more time in the accumulator, so the next frame runs more fixed steps, which makes it longer still. This is known as the spiral of death. One step stands for a thirtieth of a second. Here a mod makes each step more and more expensive. The game caps the steps in a frame, and throws away the time that it cannot catch up on.",
    question: "What happens once a step costs more real time than it stands for?",
    run: spiral,
    to_try: "Lower `us`, a step's added cost in microseconds, until the game just keeps its speed. Why is that less than a thirtieth of a second?",
};

fn spiral() -> Result<Findings, Error> {
    let (mut cases, mut sentences) = (Vec::new(), Vec::new());
    for millis in [5, 25, 40] {
        let plan =
            format!("plan: [(do: Hook(point: \"Hero.fixedUpdate\", us: {}))]", 1_000 * millis);
        let trial = Setup::of(&["hero: asleep", "seconds: 6"]).and(plan).play()?;
        let summary = &trial.summary;
        let most = trial.frames.iter().map(|it| it.fixed_steps).max().unwrap_or_default();
        let speed = 100.0 * summary.fixed_steps as f64 / (30.0 * summary.seconds);
        sentences.push(format!("At {millis} ms a step there are {:.0} frames a second, and the game runs at {speed:.0}% of its speed.", summary.fps));
        let figures = vec![
            figure("frames a second", summary.fps, 1),
            figure("most steps in a frame", most as f64, 0),
            figure("the game's speed, %", speed, 0),
        ];
        cases.push(trial.case(&format!("{millis} ms a step"), steps(&trial), figures));
    }
    let answer = sentences.join(" ")
        + " The steps climb to the cap and stay there. Without the cap each frame would be longer than the last, for ever; with it the game only slows down.";
    Ok(Findings { cases, answer })
}
