use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::*;
use proptest::test_runner::{Config, RngSeed};

/// What happened, in order.
#[derive(Resource, Default)]
pub(crate) struct Log(pub(crate) Vec<String>);

pub(crate) fn log(world: &mut World, entry: impl ToString) {
    world.resource_mut::<Log>().0.push(entry.to_string());
}

pub(crate) fn take_log(app: &mut App) -> Vec<String> {
    std::mem::take(&mut app.world_mut().resource_mut::<Log>().0)
}

pub(crate) fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(174), failure_persistence: None, ..Config::default() }
}

/// A frame of 1 ms, and the real loader's and collector's prices.
pub(crate) fn settings() -> Settings {
    let mut profile = Profile::unpriced();
    for (name, us, managed_bytes, host_bytes) in [
        ("host.frame", 1_000.0, 0, 0),
        ("loader.bare_detour", 0.39, 0, 0),
        ("loader.boxed_arguments", 0.0, 56, 0),
        ("loader.handler_call", 0.1, 0, 0),
        ("loader.chain_link", 2.3, 434, 0),
        ("loader.callback", 0.0, 430, 0),
        ("gc.managed_collection", 1_500.0, 0, 0),
        ("gc.finalizable_object", 0.4, 0, 0),
        ("gc.finalizer_run", 0.0, 0, 0),
        ("gc.walked_kib", 0.0, 0, 0),
        ("loader.boxed_call", 0.0, 0, 0),
        ("loader.cold_cache", 0.0, 0, 0),
        ("gc.host_collection", 8_000.0, 0, 0),
        ("test.host_megabyte", 0.0, 0, 1_000_000),
    ] {
        let free = Price::free(Source::Estimate(String::new()));
        profile.prices.insert(name.into(), Price { us, managed_bytes, host_bytes, ..free });
    }
    Settings::new(profile)
}

pub(crate) fn app_with(settings: Settings) -> (App, ModId) {
    let mut app = new_app(settings);
    app.init_resource::<Log>();
    let owner = app.world_mut().resource_mut::<Ledger>().register_mod("first");
    (app, owner)
}

pub(crate) fn ledger(app: &App) -> &Ledger {
    app.world().resource::<Ledger>()
}

pub(crate) fn run_frame(app: &mut App) -> FrameRecord {
    app.update();
    *ledger(app).last_frame()
}

pub(crate) fn pass_through<P: HookPoint>(app: &mut App, owner: ModId) -> HandlerId {
    app.world_mut().hook::<P>(owner, |world, original, args| Ok(original.call(world, args)))
}
