//! Registering a mod, hooking, and every hook point.

use std::fmt::Debug;
use std::process::ExitCode;

use framelab::prelude::*;
use framelab::sim::{HandlerError, HandlerId, Hook, HookPoint, Original};

const _: fn() = || {
    let _: fn() -> ExitCode = framelab::main;
    framelab::register_mod("name", |_: &mut App, _: ModId| {});
    let _: fn(HandlerError) -> Box<dyn std::error::Error + Send + Sync> = |error| error;
    // The rest of the prelude.
    let _: (Body, Health, Hero, Mob, TheHero, Sprite, Bytes, Ledger, Nanos);
    let _: framelab::mobs::points::MobThink = MobThink;
};

/// Hooks `P`, and calls it from a system.
fn hook<P: HookPoint>(world: &mut World, me: ModId) {
    let _: [&'static str; 3] = [P::NAME, P::ABOUT, P::CALLERS];
    let _: &mut World = world.add_hook_point::<P>();
    let id: HandlerId =
        world.hook::<P>(me, |world: &mut World, original: &mut Original<P>, args| {
            Ok::<P::Out, HandlerError>(original.call(world, args))
        });
    let _: [bool; 2] = [world.unhook(id), world.lift_detour::<P>(me)];
    let () = world.unhook_all(me);
    let () = on_frame(world, me, |_: &mut World| {});
    world.register_system(
        |In(args): In<P::Args>, world: &mut World, mut point: Hook<P>| -> P::Out {
            point.call(world, args)
        },
    );
}

fn point<P: HookPoint<Args = A, Out = O, Body: Sized> + Debug, A, O>(name: &str) {
    let _: fn(&mut World, ModId) = hook::<P>;
    assert_eq!(P::NAME, name);
}

#[test]
fn every_hook_point_keeps_its_name_and_its_signature() {
    point::<BootMainLoop, (), ()>("Boot.mainLoop");
    point::<BootUpdate, (), ()>("Boot.update");
    point::<BootRender, (), ()>("Boot.render");
    point::<HSpriteDraw, Entity, ()>("HSprite.draw");
    point::<EntityFixedUpdate, Entity, ()>("Entity.fixedUpdate");
    point::<EntityUpdatePositionXY, (Entity, f32, f32), ()>("Entity.updatePositionXY");
    point::<EntityTakeHit, (Entity, f32, f32), bool>("Entity.takeHit");
    point::<ShotFixedUpdate, Entity, ()>("Shot.fixedUpdate");
    point::<GetMovementSticks, (), (f32, f32)>("ControllerAccess.getMovementSticks");
    point::<MobFixedUpdate, Entity, ()>("Mob.fixedUpdate");
    point::<MobThink, Entity, ()>("Mob.think");
    point::<HasUnlockedItem, u32, bool>("ItemMetaManager.hasUnlockedItem");
    point::<LoadingIsFrameDue, (), bool>("Loading.isFrameDue");
    point::<MainUpdate, (), ()>("Main.update");
    point::<SteamSync, (), ()>("Steam.sync");
    point::<TutorialTryToStart, u32, bool>("Tutorial.tryToStart");
    point::<HealFlaskIsEnabled, (), bool>("HealFlask.isEnabled");
    point::<HeroFixedUpdate, Entity, ()>("Hero.fixedUpdate");
    point::<HeroMove, (Entity, f32, f32), ()>("Hero.move");
    point::<HeroPostUpdate, Entity, ()>("Hero.postUpdate");
    point::<HeroPreUpdate, Entity, ()>("Hero.preUpdate");
    point::<HeroUpdateBodyHeight, Entity, ()>("Hero.updateBodyHeight");
    point::<UpdateHeadFx, (Entity, f32), ()>("HeroHead.updateHeadFx");
    point::<UpdateWeapon, (Entity, u32), ()>("HeroWeaponsManager.updateWeapon");
    point::<HudPostUpdate, (), ()>("HUD.postUpdate");
    point::<EntityCanUpdate, Entity, bool>("Entity.canUpdate");
    point::<LevelPostUpdate, (), ()>("Level.postUpdate");
    point::<LevelUpdate, (), ()>("Level.update");
    point::<MobCanUpdate, Entity, bool>("Mob.canUpdate");
    point::<EntityPostUpdate, Entity, ()>("Entity.postUpdate");
    point::<EntityPreUpdate, Entity, ()>("Entity.preUpdate");
    point::<EntitySpriteUpdate, Entity, ()>("Entity.spriteUpdate");
    point::<DoorFixedUpdate, Entity, ()>("Door.fixedUpdate");
    point::<FixtureFixedUpdate, Entity, ()>("Fixture.fixedUpdate");
    point::<HiddenTriggerFixedUpdate, Entity, ()>("HiddenTrigger.fixedUpdate");
    point::<LootFixedUpdate, Entity, ()>("Loot.fixedUpdate");
    point::<MobPreUpdate, Entity, ()>("Mob.preUpdate");
    point::<MobPostUpdate, Entity, ()>("Mob.postUpdate");
    point::<MobOnDamage, (Entity, f32, f32), ()>("Mob.onDamage");
    point::<MobOnDie, Entity, ()>("Mob.onDie");
    point::<HeroOnDamage, (Entity, f32, f32), ()>("Hero.onDamage");
    point::<HeroOnDie, Entity, ()>("Hero.onDie");
}
