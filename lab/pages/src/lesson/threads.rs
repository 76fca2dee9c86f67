//! A lesson on running scripts on several threads.

use framelab_study::Error;

use super::experiment::{Setup, Trial, figure};
use super::{Findings, Lesson};

pub(super) const AMDAHL: Lesson = Lesson {
    name: "amdahl",
    title: "More threads, and the messages that nobody wrote",
    idea: "Here many creatures each have a script that decides what they do, their mind, and the minds are shared among threads. Amdahl's law says that only the shared part gets shorter: if a share p of the time can be shared, n threads are 1 / (1 - p + p / n) times as fast. The rest of the frame, and all that the game's own thread does for the minds, stays as it is. In the last case each mind also reads a few fields of its neighbours. Those look like plain reads, but a neighbour may be on another thread, so each read sends a message, suspends the mind, and resumes it with the reply.",
    question: "On one thread the minds are about half of the frame. How much faster is the frame on eight? And what do the plain-looking reads do to that?",
    run: amdahl,
    to_try: "Give the mind one method that returns all that a neighbour needs, and call that once. Then have each `Actor.send` it to its neighbours instead. Watch the suspensions and the rounds.",
};

const MOD: &str = "
    function init()
        for index = 1, 200 do
            local place = Unit.position(World.hero()) + Vector3(4 * (index % 50) - 100, -20 * (index // 50) - 40)
            local enemy = World.spawn('zombie', place)
            Unit.set_falls(enemy, false)
            Actor.add(enemy, 'mind', { fear = index, hunger = 1, mood = 2 })
        end
    end";
const QUIET: &str = "
    local Mind = {}
    function Mind:think()
        Cost.spend(40) -- stands for finding a path
    end
    return Mind";
const CURIOUS: &str = "
    local Mind, near = {}, {}
    function Mind:think()
        Cost.spend(40) -- stands for finding a path
        for _, other in ipairs(Actor.near(60, 8, near)) do
            self.worry = other.fear + other.hunger + other.mood
        end
    end
    return Mind";

fn amdahl() -> Result<Findings, Error> {
    let base =
        Setup::of(&["hero: asleep", "seconds: 2", "pace: 30", "loader: \"cached\""]).with_lua(MOD);
    let play = |mind, threads: u32| {
        base.with_file("mind.lua", mind).and(format!("script_threads: {threads}")).play()
    };
    let frame_ms = |it: &Trial| it.summary.work_ms.p50;

    let quiet = [play(QUIET, 1)?, play(QUIET, 2)?, play(QUIET, 8)?];
    let curious = play(CURIOUS, 8)?;
    // With two threads, half of what can be shared is off the frame's path.
    let share = 2.0 * quiet[1].count("actor.overlapped_us") / 1e3 / frame_ms(&quiet[0]);
    let law = |threads: f64| 1.0 / (1.0 - share + share / threads);
    let speed_up = |it| frame_ms(&quiet[0]) / frame_ms(it);
    let cases = [
        ("1 thread", &quiet[0], 1.0),
        ("2 threads", &quiet[1], 2.0),
        ("8 threads", &quiet[2], 8.0),
        ("8, reading neighbours", &curious, 8.0),
    ];
    let cases = cases.map(|(label, it, threads)| {
        let figures = vec![
            figure("median frame, ms", frame_ms(it), 2),
            figure("times as fast", speed_up(it), 2),
            figure("by Amdahl's law", law(threads), 2),
            figure("suspensions a frame", it.count("actor.suspension"), 0),
            figure("waits for all threads", it.count("actor.barrier"), 0),
        ];
        it.case(label, it.work(), figures)
    });
    let answer = format!(
        "{:.0}% of the frame can be shared, so the law gives eight threads {:.2} times the speed, and no number of threads more than {:.2} times. Eight really reach {:.2}. The reads add one line to the mind, and {:.0} suspensions to a frame, in {:.0} rounds that each wait for every thread; eight threads then reach {:.2}. An implicit message is easy to write because it looks like a plain read, which also hides its cost.",
        100.0 * share,
        law(8.0),
        law(f64::INFINITY),
        speed_up(&quiet[2]),
        curious.count("actor.suspension"),
        curious.count("actor.round"),
        speed_up(&curious),
    );
    Ok(Findings { cases: cases.into(), answer })
}
