//! Mods in C#: loading them, running their code, and answering what that code asks.

mod handlers;

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use bevy_ecs::prelude::*;
use framelab_render_soft::DrawSet;
use framelab_script::{ApiValue, ForeignApi};
use framelab_sim::{
    Draw, Failure, FrameTime, Hooking, Ledger, Meter, MeterKind, ModId, Notices, Present, as_mod,
    on_frame,
};
use handlers::{Handlers, Original};

use crate::Assembly;
use crate::clr::{Callback, Clr, Reply, Request, renew_time_limit, with_time_limit};
use crate::generate::in_csharp;

struct RunningMod {
    clr: &'static Clr,
    owner: ModId,
    /// What our assembly knows it by.
    number: ApiValue,
    api: ForeignApi,
    api_call: Meter,
    scanned_unit: Meter,
    handlers: RefCell<Handlers>,
    has_failed: Cell<bool>,
}

/// The world's mods in C#, in load order.
#[derive(Clone, Default)]
struct RunningMods(Rc<[Rc<RunningMod>]>);

fn running(world: &World) -> Rc<[Rc<RunningMod>]> {
    world.get_non_send::<RunningMods>().cloned().unwrap_or_default().0
}

fn working_mod(world: &World, owner: ModId) -> Option<Rc<RunningMod>> {
    running(world).iter().find(|it| it.owner == owner && !it.has_failed.get()).cloned()
}

pub(crate) fn owners(world: &World) -> Vec<ModId> {
    running(world).iter().map(|it| it.owner).collect()
}

/// Loads a mod into a world that has been given [the runtime](crate::start), and initializes it. The
/// assemblies that it needs are looked for in `libraries`.
///
/// It is refused only if it is no mod of ours. An exception in its code makes it fail, as in any frame.
pub fn load(
    world: &mut World,
    owner: ModId,
    assembly: &Assembly,
    libraries: Option<&Path>,
) -> Result<(), String> {
    let clr = Clr::get().ok_or(".NET has not been started")?;
    // An earlier mod has failed, and the run will end with that failure.
    if clr.why_lost().is_some() {
        return Ok(());
    }
    let name = world.resource::<Ledger>().mod_name(owner).to_owned();
    let [path, libraries] = [&*assembly.0, libraries.unwrap_or(Path::new(""))].map(Path::display);
    let values = [name, path.to_string(), libraries.to_string()].map(ApiValue::Text);
    let number = clr.request(Request::LoadMod, &values, &mut |_, _, _| Ok(Vec::new())).0?.remove(0);

    let api = ForeignApi::new(world, owner);
    let mut ledger = world.resource_mut::<Ledger>();
    let [api_call, scanned_unit] =
        ["dotnet.api_call", "dotnet.scanned_unit"].map(|it| ledger.meter_of(MeterKind::CSharp, it));
    let (handlers, has_failed) = Default::default();
    let new = RunningMod { clr, owner, number, api, api_call, scanned_unit, handlers, has_failed };
    let (new, earlier) = (Rc::new(new), running(world));
    if earlier.is_empty() {
        let mut schedules = framelab_sim::schedules_mut(world);
        schedules.add_systems(Draw, draw.in_set(DrawSet::Overlay)).add_systems(Present, end_frame);
    }
    world.insert_non_send(RunningMods(earlier.iter().cloned().chain([new.clone()]).collect()));

    let initialize = |world: &mut World| {
        new.run(world, Request::InitializeMod, std::slice::from_ref(&new.number), None)
    };
    match as_mod(world, owner, initialize).as_deref() {
        Ok([ApiValue::Bool(true)]) => {
            on_frame(world, owner, move |it| raise_frame_event(it, owner))
        }
        Ok(_) => {}
        Err(cause) => new.fail(world, "Initialize", cause.clone()),
    }
    renew_time_limit();
    Ok(())
}

fn raise_frame_event(world: &mut World, owner: ModId) {
    let Some(listener) = working_mod(world, owner) else { return };
    let dt = ApiValue::Number(world.resource::<FrameTime>().dt().seconds());
    let values = [listener.number.clone(), dt];
    if let Err(cause) = listener.run(world, Request::RaiseFrameEvent, &values, None) {
        listener.fail(world, "OnFrameUpdate", cause);
    }
}

fn draw(world: &mut World) {
    running(world).iter().for_each(|it| it.api.draw(world));
}

fn end_frame(world: &mut World) {
    for running in running(world).iter() {
        running.api.end_frame(world);
        running.handlers.borrow_mut().renew();
    }
}

impl RunningMod {
    /// Runs some of the mod's code, and bills it to the ledger's current account.
    fn run(
        &self,
        world: &mut World,
        request: Request,
        values: &[ApiValue],
        mut original: Option<&mut Original>,
    ) -> Reply {
        // Whoever lost the runtime has been blamed, or will be as the frame ends.
        if self.clr.why_lost().is_some() {
            self.has_failed.set(true);
        }
        let mut answer = |callback, values: Vec<ApiValue>, usage| {
            world.resource_mut::<Ledger>().charge_managed_code(usage);
            self.answer(world, callback, &values, original.as_deref_mut())
        };
        let (reply, usage) =
            with_time_limit(true, || self.clr.request(request, values, &mut answer));
        world.resource_mut::<Ledger>().charge_managed_code(usage);
        reply
    }

    fn answer(
        &self,
        world: &mut World,
        callback: Callback,
        values: &[ApiValue],
        original: Option<&mut Original>,
    ) -> Reply {
        use ApiValue::{Integer, Text};
        match (callback, values) {
            (Callback::CallApi, [Integer(index), arguments @ ..]) => {
                let called = self.api.call(world, *index as usize, arguments);
                let (results, scanned) = called.map_err(|error| in_csharp(&error))?;
                let mut ledger = world.resource_mut::<Ledger>();
                ledger.count(self.api_call, 1);
                ledger.count(self.scanned_unit, scanned);
                return Ok(results);
            }
            (Callback::CallOriginal, [Text(point), arguments @ ..]) => {
                let own = original.filter(|it| it.point.name == point);
                let own =
                    own.ok_or("`orig` can be called only by its own handler, while that runs")?;
                return own.call(self, world, arguments);
            }
            (Callback::AddHandler, [Integer(id), Text(point)]) => {
                self.handlers.borrow_mut().add(world, self.owner, *id, point)?;
            }
            (Callback::RemoveHandler, [Integer(id)]) => {
                self.handlers.borrow_mut().remove(world, *id)
            }
            (Callback::Print, [Text(text)]) => self.api.write(text),
            _ => return Err("framelab does not understand this call".to_owned()),
        }
        Ok(Vec::new())
    }

    /// Turns the mod off, and ends the run after this frame.
    fn fail(&self, world: &mut World, place: &str, cause: String) {
        if !self.has_failed.replace(true) {
            world.unhook_all(self.owner);
            let culprit = format!("mod `{}`", world.resource::<Ledger>().mod_name(self.owner));
            world.resource_mut::<Notices>().fail(Failure {
                culprit,
                place: place.to_owned(),
                cause,
            });
        }
    }
}
