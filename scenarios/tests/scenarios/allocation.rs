use framelab_render_soft::Screen;
use framelab_sim::Ledger;

use crate::play;

fn spawns(ledger: &Ledger) -> u64 {
    ledger.meters().find(|meter| meter.name == "level.spawn").unwrap().count
}

#[test]
fn under_the_cached_loader_a_warm_frame_in_which_nothing_spawns_allocates_nothing() {
    for (scene, fix) in [("walk", "none"), ("walk", "all"), ("crowd", "none"), ("wade", "four")] {
        let settings = format!("fix: {fix}, loader: \"cached\", console: native, pace: 60");
        let mut game = play(&format!("(based_on: \"{scene}\", {settings})"), 1_800);
        // As on the wall clock. Otherwise art is painted when it is first shown.
        game.world().resource::<Screen>().atlas.paint_all();
        let (mut quiet_frames, mut allocating) = (0, Vec::new());
        for frame in 0..600 {
            let before = spawns(game.world().resource());
            let counted = allocation_counter::measure(|| {
                game.update();
                if frame % 50 == 0 {
                    game.world_mut().resource_mut::<Screen>().picture();
                }
            });
            if spawns(game.world().resource()) == before && frame > 0 {
                quiet_frames += 1;
                allocating
                    .extend((counted.count_total > 0).then_some((frame, counted.bytes_total)));
            }
        }
        assert!(quiet_frames > 500, "{scene}: {quiet_frames}");
        assert_eq!(allocating, [], "{scene} with {fix}: frames and their bytes");
    }
}
