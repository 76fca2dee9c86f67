use crate::{framelab, json, number};

const FLOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/flock.ron");

#[test]
fn the_flock_is_the_same_on_any_number_of_threads_and_costs_less_on_more() {
    let runs = [1, 2, 4]
        .map(|threads| json(&format!("run {FLOCK} --seconds 4 --script-threads {threads}")));
    let of =
        |meter: &str| runs.each_ref().map(|run| number(&run["meters"][meter]["count_per_frame"]));
    assert_eq!(runs.each_ref().map(|run| &run["state_hash"]), [&runs[0]["state_hash"]; 3]);
    assert_eq!(of("actor.think"), [30.0; 3]);
    for meter in ["actor.suspension", "actor.message"] {
        assert!(of(meter)[0] > 1.0 && of(meter) == [of(meter)[0]; 3], "{meter}");
    }
    assert!(of("lua.instruction").is_sorted_by(|a, b| a > b));

    let compared = json(&format!("compare {FLOCK} --seconds 2 --repeats 2 --try 4-threads"));
    assert_eq!(compared["variants"][0]["summary"]["script_threads"], 4);
    assert_eq!(compared["variants"][0]["same_behaviour"], true);
    assert!(framelab(&format!("run {FLOCK} --seconds 1")).stdout.contains("suspensions"));
}
