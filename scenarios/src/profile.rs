//! The profile file: unit prices, either all of them or as changes to a built-in profile.

use std::fmt;
use std::sync::LazyLock;

use framelab_render_soft::PIXEL_METERS;
use framelab_sim::{
    COLD_METER, HeapSizes, Jitter, PAUSE_METERS, PauseCurve, Price, Profile, Source, UnknownName,
};
use serde::Deserialize;

use crate::loaded::FileFormat;
use crate::read::{Bounded, Document, Entries, Garbage, Microseconds, Version};
use crate::{Catalogue, InputError, Reference};

/// The meters that model 2 has added. A profile with no base needs no price for them: its other prices
/// were chosen to cover that work.
const LATER_METERS: [&str; 6] = [
    "level.mob_appears",
    "level.first_wound",
    "loader.boxed_call",
    COLD_METER,
    "gc.walked_kib",
    "gc.finalizer_run",
];

/// The limits of each field, which `--set` shares.
pub(crate) mod limits {
    use crate::read::Bounded;

    const TERABYTE: u64 = 1_000_000_000_000;

    pub(crate) type ModTimeFactor = Bounded<0, 1_000>;
    pub(crate) type PauseFactor = Bounded<0, 1_000>;
    pub(crate) type Spread = Bounded<0, 2>;
    pub(crate) type SpikeChance = Bounded<0, 1>;
    pub(crate) type SpikeSize = Bounded<0, 100>;
    pub(crate) type YoungBudget = Bounded<262_144, TERABYTE>;
    pub(crate) type Cache = Bounded<{ 512 << 10 }, { 4 << 30 }>;
    pub(crate) type LiveBytes = Bounded<0, TERABYTE>;
    pub(crate) type HostHeap = Bounded<1_000_000, TERABYTE>;
}

/// Whatever is left out, at any depth, stays as the base profile has it.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Profile")]
struct ProfileFile {
    #[serde(rename = "version")]
    _version: Version,
    #[serde(rename = "about")]
    _about: String,
    based_on: Option<String>,
    jitter: JitterChange,
    machine: MachineChange,
    heaps: HeapChange,
    pause_curve: Option<Vec<(u64, limits::PauseFactor)>>,
    mod_time_factor: Option<limits::ModTimeFactor>,
    caveat: Option<String>,
    prices: Entries<PriceChange>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename = "Jitter")]
struct JitterChange {
    spread: Option<limits::Spread>,
    spike_chance: Option<limits::SpikeChance>,
    spike_size: Option<limits::SpikeSize>,
    pause_spread: Option<limits::Spread>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename = "Machine")]
struct MachineChange {
    cache_bytes: Option<limits::Cache>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename = "Heaps")]
struct HeapChange {
    young_budget_bytes: Option<limits::YoungBudget>,
    managed_live_bytes: Option<limits::LiveBytes>,
    host_heap_bytes: Option<limits::HostHeap>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Price")]
struct PriceChange {
    us: Option<Microseconds>,
    us_range: Option<(Microseconds, Microseconds)>,
    managed_bytes: Option<Garbage>,
    host_bytes: Option<Garbage>,
    source: Option<Source>,
}

impl FileFormat for Profile {
    const FOLDER: &'static str = "profile";
    const BUILT_IN: Option<Catalogue> = Some(Catalogue::Profiles);

    fn parse(document: &Document) -> Result<Self, InputError> {
        parse(document)
    }
}

/// The first built-in profile, which prices every meter.
fn full_profile() -> Reference {
    Catalogue::Profiles.references().swap_remove(0)
}

/// The name of every meter that a profile prices.
pub(crate) fn meters() -> impl Iterator<Item = &'static str> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let full: ProfileFile = full_profile().open().and_then(|it| it.parse()).unwrap_or_default();
        full.prices.0.into_iter().map(|(name, _)| name).collect()
    });
    NAMES.iter().map(String::as_str)
}

pub(crate) fn takes_time_only(meter: &str) -> bool {
    PAUSE_METERS.contains(&meter) || PIXEL_METERS.contains(&meter)
}

/// The price of `meter`, which now comes from `source`. It is free if the profile had none.
pub(crate) fn price_to_change<'a>(
    profile: &'a mut Profile,
    meter: &str,
    source: Source,
) -> &'a mut Price {
    let price = profile.prices.entry(meter.to_owned()).or_insert(Price::free(source.clone()));
    price.source = source;
    price
}

fn parse(document: &Document) -> Result<Profile, InputError> {
    let ProfileFile {
        based_on,
        jitter,
        machine,
        heaps,
        pause_curve,
        mod_time_factor,
        caveat,
        prices,
        ..
    } = document.parse()?;
    let mut profile = match based_on.map(|name| Catalogue::Profiles.refer_from(document, &name)) {
        None => {
            let free = || Price::free(Source::Estimate("the profile does not price it".to_owned()));
            let prices = LATER_METERS.map(|meter| (meter.to_owned(), free())).into();
            Profile { prices, ..Profile::unpriced() }
        }
        Some(base) => match base? {
            base @ Reference::BuiltIn { .. } => parse(&base.open()?)?,
            Reference::File(_) => {
                let cause = "a profile can be based only on a built-in one";
                return Err(document.error_at("based_on", cause));
            }
        },
    };
    if let Some(points) = pause_curve {
        let points = points.into_iter().map(|(bytes, factor)| (bytes, factor.into())).collect();
        let cause = "each point needs more bytes than the one before";
        profile.pause_curve =
            PauseCurve::through(points).ok_or_else(|| document.error_at("pause_curve", cause))?;
    }
    profile.caveat = caveat;
    change(&mut profile.mod_time_factor, mod_time_factor.map(f64::from));
    change(&mut profile.jitter.spread, jitter.spread.map(f64::from));
    change(&mut profile.jitter.spike_chance, jitter.spike_chance.map(f64::from));
    change(&mut profile.jitter.spike_size, jitter.spike_size.map(f64::from));
    change(&mut profile.pause_spread, jitter.pause_spread.map(f64::from));
    change(&mut profile.heaps.young_budget_bytes, machine.cache_bytes.map(|it| it.whole() / 2));
    change(&mut profile.heaps.young_budget_bytes, heaps.young_budget_bytes.map(Bounded::whole));
    change(&mut profile.heaps.managed_live_bytes, heaps.managed_live_bytes.map(Bounded::whole));
    change(&mut profile.heaps.host_heap_bytes, heaps.host_heap_bytes.map(Bounded::whole));

    for (typed, new) in prices.0 {
        let refuse = |cause: &dyn fmt::Display| document.error_at(&format!("\"{typed}\""), cause);
        let names = meters().map(|name| (name, name));
        let name = UnknownName::choose("meter", &typed, names).map_err(|it| refuse(&it))?;
        let source =
            new.source.unwrap_or(Source::Estimate("the profile gives no source".to_owned()));
        let price = price_to_change(&mut profile, name, source);
        price.set_us(new.us.map_or(price.us, f64::from));
        change(&mut price.us_range, new.us_range.map(|(low, high)| Some([low.0, high.0])));
        if price.us_range.is_some_and(|[low, high]| !(low..=high).contains(&price.us)) {
            return Err(refuse(&format_args!("`us_range` must hold `us`, which is {}", price.us)));
        }
        change(&mut price.managed_bytes, new.managed_bytes.map(Bounded::whole));
        change(&mut price.host_bytes, new.host_bytes.map(Bounded::whole));
        if takes_time_only(name) && price.managed_bytes + price.host_bytes > 0 {
            return Err(refuse(&"a pause or a pixel takes time, and makes no garbage"));
        }
    }
    Ok(profile)
}

fn change<T>(setting: &mut T, to: Option<T>) {
    if let Some(value) = to {
        *setting = value;
    }
}

/// `profile` as a file. It is based on the full profile, so it also prices meters that are added later.
pub(crate) fn to_file(profile: &Profile, about: &str) -> Result<String, InputError> {
    let full = full_profile();
    let base = parse(&full.open()?)?;
    let (Jitter { spread, spike_chance, spike_size }, heaps) = (profile.jitter, profile.heaps);
    let mut lines = vec![
        "version: 1".to_owned(),
        format!("about: {}", quoted(about)),
        format!("based_on: {}", quoted(&full.name())),
        format!(
            "jitter: (spread: {spread}, spike_chance: {spike_chance}, spike_size: {spike_size}, pause_spread: {})",
            profile.pause_spread
        ),
    ];
    lines.extend((heaps != base.heaps).then(|| {
        let HeapSizes { young_budget_bytes: young, managed_live_bytes: live, host_heap_bytes: host } = heaps;
        format!("heaps: (young_budget_bytes: {young}, managed_live_bytes: {live}, host_heap_bytes: {host})")
    }));
    let curve = profile.pause_curve.points();
    lines.extend((!curve.is_empty()).then(|| format!("pause_curve: {curve:?}")));
    let factor = profile.mod_time_factor;
    lines.extend((factor != 1.0).then(|| format!("mod_time_factor: {factor}")));
    lines.extend(profile.caveat.iter().map(|it| format!("caveat: {}", quoted(it))));
    let changed =
        profile.prices.iter().filter(|&(name, price)| base.prices.get(name) != Some(price));
    let prices =
        changed.map(|(name, Price { us, managed_bytes, host_bytes, source, us_range })| {
            let old = base
                .prices
                .get(name)
                .map(|it| [it.managed_bytes, it.host_bytes])
                .unwrap_or_default();
            let bytes =
                [("managed_bytes", managed_bytes), ("host_bytes", host_bytes)].into_iter().zip(old);
            let bytes: String = bytes
                .filter(|((_, new), old)| *new != old)
                .map(|((key, new), _)| format!("{key}: {new}, "))
                .collect();
            let range = us_range
                .map(|[low, high]| format!("us_range: ({low}, {high}), "))
                .unwrap_or_default();
            let source = ron::to_string(source).unwrap_or_default();
            format!("        \"{name}\": (us: {us}, {range}{bytes}source: {source}),\n")
        });
    lines.push(format!("prices: {{\n{}    }}", prices.collect::<String>()));
    Ok(format!("(\n{})\n", lines.iter().map(|line| format!("    {line},\n")).collect::<String>()))
}

fn quoted(text: &str) -> String {
    ron::to_string(text).unwrap_or_default()
}
