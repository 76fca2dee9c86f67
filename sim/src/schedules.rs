//! Running a schedule in the middle of a frame.
//!
//! To run a schedule, Bevy moves it out of a hash map and back, which takes longer than most of ours run.
//! So each is taken from Bevy when it first runs, and kept in a box.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use crate::notices::record_failure;

/// The schedules that have run. A place is empty while its schedule runs, or Bevy has it.
#[derive(Resource, Default)]
pub(crate) struct Boxed(Vec<(InternedScheduleLabel, Option<Box<Schedule>>)>);

/// Runs a schedule. It cannot run inside itself, so a mod fails if it calls the hook point whose body
/// that is from there.
pub fn run_schedule(world: &mut World, label: impl ScheduleLabel) {
    run_interned(world, label.intern());
}

fn run_interned(world: &mut World, label: InternedScheduleLabel) {
    let mut boxed = world.resource_mut::<Boxed>();
    // Equal labels are interned as one pointer, which `==` makes two virtual calls to find out.
    let Some(place) = boxed.0.iter().position(|(known, _)| std::ptr::eq(known.0, label.0)) else {
        boxed.0.push((label, None));
        assert!(world.resource::<Schedules>().contains(label), "there is no schedule {label:?}");
        return run_interned(world, label);
    };
    let taken = boxed.0[place].1.take();
    let Some(mut schedule) =
        taken.or_else(|| world.resource_mut::<Schedules>().remove(label).map(Box::new))
    else {
        let cause = "it called a hook point from inside that point's own work";
        return record_failure(world, "a mod".to_owned(), &format!("{label:?}"), &cause);
    };
    debug_assert!(
        !world.resource::<Schedules>().contains(label),
        "use `schedules_mut` for {label:?}"
    );
    schedule.run(world);
    world.resource_mut::<Boxed>().0[place].1 = Some(schedule);
}

/// All schedules but those that are running, for adding systems after the first frame.
pub fn schedules_mut(world: &mut World) -> Mut<'_, Schedules> {
    let mut boxed = world.resource_mut::<Boxed>();
    let idle = Vec::from_iter(boxed.0.iter_mut().filter_map(|(_, it)| it.take()));
    let mut schedules = world.resource_mut::<Schedules>();
    idle.into_iter().for_each(|it| _ = schedules.insert(*it));
    schedules
}
