//! What can be done with a scenario. Its fields come from the table in `settings`.

mod file;

use framelab_document::{Document, to_ron};
use framelab_levelgen::Biome;
use framelab_sim::{Loader, Nanos, Profile};

use crate::plan::Step;
use crate::settings::Owner;
use crate::{
    Assignment, Assignments, Change, Fixes, InputError, Loaded, Overrides, Reference, Runtime,
    Scenario, Seconds, mods, profile,
};

impl Scenario {
    /// Makes the changes. What-ifs are added to the scenario's own, and a budget replaces those of
    /// its key. In a recording, costs may change, but what was played may not.
    pub fn apply(&mut self, mut changes: Overrides) -> Result<(), InputError> {
        let by_path = changes.set.as_mut().map(Assignments::take_keys).transpose()?;
        self.refuse_changes_to_recording(&changes)?;
        mods::check_names(changes.mods.as_deref().unwrap_or_default())?;
        self.change_settings(changes);
        by_path.map_or(Ok(()), |changes| self.apply(changes))
    }

    /// Gives these paths their values, as `--set` does.
    pub fn assign(&mut self, assignments: Vec<Assignment>) -> Result<(), InputError> {
        self.apply(Overrides { set: Some(Assignments(assignments)), ..Overrides::default() })
    }

    /// Adds `fixes` to the mod's build, and to each build that the plan changes it to.
    pub fn add_fixes(&mut self, fixes: Fixes) {
        self.fixes = self.fixes | fixes;
        self.plan.iter_mut().for_each(|step| step.add_fixes(fixes));
    }

    /// A short hash of what the plan has the player and the game do. Changes to mods are left out.
    pub fn plan_hash(&self) -> String {
        let steps: Vec<&Step> = self.plan.iter().filter(|step| !step.changes_a_mod()).collect();
        format!("{:08x}", xxhash_rust::xxh3::xxh3_64(to_ron(&steps).as_bytes()) as u32)
    }

    /// Adds a step to the plan, which makes `change` at that time.
    pub fn plan_to(&mut self, at: Nanos, change: Change) {
        self.plan.push(Step::of_change(Seconds::at_most_a_day(at), change));
    }

    /// The prices, the jitter and the heaps' sizes.
    pub fn profile(&self) -> Profile {
        self.tuned().profile
    }

    /// Uses `profile`, as if it had been read from a file called `name`. It replaces what `set` had
    /// changed of the old profile too. Gives that file's text.
    pub fn set_profile(
        &mut self,
        name: &str,
        profile: &Profile,
        about: &str,
    ) -> Result<String, InputError> {
        let text = profile::to_file(profile, about)?;
        self.profile = Loaded::new(Reference::File(name.into()), Document::built_in(name, &text))?;
        self.set.forget_those_of(Owner::Profile);
        Ok(text)
    }

    /// The biome, which has been validated.
    pub fn biome(&self) -> &Biome {
        &self.biome.value
    }

    /// The biome's name.
    pub fn biome_name(&self) -> String {
        self.biome.from.file_name()
    }

    /// The loader's name.
    pub fn loader_name(&self) -> String {
        self.loader.from.file_name()
    }

    /// Whether the loader's prices are modelled, and were never measured in the real game.
    pub fn loader_is_estimate(&self) -> bool {
        self.tuned().loader != Loader::DCCM && self.runtime == Runtime::Model
    }

    /// The profile's name.
    pub fn profile_name(&self) -> String {
        self.profile.from.file_name()
    }
}
