use std::cell::RefCell;
use std::rc::Rc;

use framelab_sim::*;

use crate::support::*;

#[test]
fn an_observer_is_told_of_each_phase_inside_the_open_frame_and_costs_nothing() {
    let (mut app, _) = app_with(settings());
    let seen = Rc::new(RefCell::new(Vec::new()));
    let notes = seen.clone();
    PhaseObserver::install(app.world_mut(), move |world, ended| {
        notes.borrow_mut().push((ended, world.resource::<Ledger>().frames()));
    });
    assert_eq!(run_frame(&mut app), run_frame(&mut app_with(settings()).0));
    let expected: Vec<_> = Phase::ALL[..5].iter().map(|&phase| (phase, 0)).collect();
    assert_eq!(*seen.borrow(), expected);
}
