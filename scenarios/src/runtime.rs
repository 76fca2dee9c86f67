//! Whether the loader and the managed heap are modelled, or real .NET.

use bevy_app::App;
use framelab_sim::{Clock, WhatIf};

use crate::{Choice, InputError, Mod, Scenario};

/// What stands behind the loader and the managed heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    /// Counts and prices.
    Model,
    /// CoreCLR, in this process.
    Dotnet,
}

impl Choice for Runtime {
    const KIND: &'static str = "runtime";
    const ALL: &'static [(&'static str, Self)] =
        &[("model", Self::Model), ("dotnet", Self::Dotnet)];
}

impl Scenario {
    /// Whether any of a frame's time is measured, so that no two runs have the same times.
    pub fn measures_time(&self) -> bool {
        self.clock == Clock::Wall || self.runtime == Runtime::Dotnet
    }

    /// Whether it has a mod in C#, which can do all that the user can.
    pub fn has_csharp(&self) -> bool {
        self.mods.iter().any(Mod::is_csharp)
    }

    pub(crate) fn start_runtime(&self, app: &mut App) -> Result<(), InputError> {
        if self.runtime == Runtime::Model { Ok(()) } else { self.start_dotnet(app) }
    }

    #[cfg(feature = "dotnet")]
    fn start_dotnet(&self, app: &mut App) -> Result<(), InputError> {
        use framelab_dotnet::{Assembly, Sdk};

        let tuned = self.tuned();
        framelab_dotnet::check_sizes(tuned.profile.heaps)?;
        if self.is_only_checked {
            return Assembly::library(&Sdk::for_run()?).map(drop);
        }
        framelab_dotnet::start(app.world_mut(), tuned.loader, tuned.profile.heaps)
    }

    #[cfg(not(feature = "dotnet"))]
    fn start_dotnet(&self, _: &mut App) -> Result<(), InputError> {
        Err(InputError::new("--runtime dotnet", NO_DOTNET))
    }

    /// The settings that real .NET makes idle.
    pub(crate) fn runtime_warnings(&self) -> impl Iterator<Item = String> {
        let what_ifs =
            self.what_ifs.iter().filter(|it| it.kind == WhatIf::NoGarbage && self.has_csharp());
        let what_ifs = what_ifs
            .map(|it| format!("{it} cannot remove the garbage that a mod in C# really makes, but only what it declares"));
        let is_measured = |path: &str| {
            let is_toll = path.starts_with("prices.loader.") && !path.contains("static_call");
            let is_pause = path.starts_with("prices.gc.") && !path.contains("host");
            self.runtime == Runtime::Dotnet && (is_toll || is_pause) && path.ends_with(".us")
        };
        let prices = self.set.0.iter().map(|it| it.path.name()).filter(move |it| is_measured(it));
        what_ifs.chain(
            prices.map(|it| format!("{it} changes no frame, as real .NET measures that time")),
        )
    }
}

#[cfg(not(feature = "dotnet"))]
const NO_DOTNET: &str = "this build cannot host .NET; it needs the feature `dotnet`";

#[cfg(not(feature = "dotnet"))]
pub(crate) fn open(file: &crate::mods::ModFile) -> Result<Mod, InputError> {
    Err(InputError::new(file.path.display(), NO_DOTNET))
}
