use crate::number;
use crate::test_dir::TestDir;

#[test]
fn the_model_runs_with_the_budget_and_the_toll_that_were_measured() {
    let dir = TestDir::empty();
    let machine = dir.json("machine --out mine.ron");
    let pauses = machine["measured"]["pauses"].as_array().unwrap();
    assert!(
        pauses.windows(2).all(|it| number(&it[0]["finalizers"]) < number(&it[1]["finalizers"]))
    );

    let run = dir.json("run crowd --console native --pace 100 --seconds 40 --profile mine.ron");
    let garbage = 1e3 * number(&run["garbage_kb_per_frame"]) * number(&run["frames"]);
    assert!(
        number(&run["collections"]) + 1.0
            >= garbage / number(&machine["young_budget_bytes"]).max(6e6)
    );
    let us = |meter: &str| {
        let meter = &run["meters"][meter];
        1e3 * number(&meter["modelled_ms_per_frame"]) / number(&meter["count_per_frame"])
    };
    let toll = us("loader.chain_link") + us("loader.handler_call");
    assert!((toll - number(&machine["measured"]["toll_us"])).abs() < 0.01, "{toll}");
}
