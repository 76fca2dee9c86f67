//! The profile file: unit prices, either all of them or as changes to a built-in profile.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use framelab_sim::{HeapSizes, Jitter, Price, Profile, UnknownName};
use serde::Deserialize;

use crate::read::{Document, Version};
use crate::{Catalogue, InputError, Reference};

// Each limit is far above any real machine, and keeps a frame's sums within their integers.
const MICROSECONDS: RangeInclusive<f64> = 0.0..=1e7;
const BYTES: RangeInclusive<f64> = 0.0..=1e6;
/// A pixel is counted a million times a frame, so it may not bring garbage with it.
const BYTES_PER_PIXEL: RangeInclusive<f64> = 0.0..=16.0;
const YOUNG_BUDGET: RangeInclusive<f64> = 262_144.0..=1e12;
const HEAP_SIZE: RangeInclusive<f64> = 1e6..=1e12;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Profile")]
struct ProfileFile {
    #[serde(default, rename = "version")]
    _version: Version,
    #[serde(default, rename = "about")]
    _about: String,
    based_on: Option<String>,
    jitter: Option<Jitter>,
    heaps: Option<HeapSizes>,
    #[serde(default)]
    prices: BTreeMap<String, Price>,
}

pub(crate) fn parse(document: &Document) -> Result<Profile, InputError> {
    let file: ProfileFile = document.parse()?;
    let mut profile = match &file.based_on {
        None => Profile::unpriced(),
        Some(name) => match Catalogue::Profiles.refer_from(document, name)? {
            base @ Reference::BuiltIn { .. } => parse(&base.open()?)?,
            Reference::File(_) => {
                return Err(
                    document.error_at("based_on", "a profile can be based only on a built-in one")
                );
            }
        },
    };
    profile.jitter = file.jitter.unwrap_or(profile.jitter);
    profile.heaps = file.heaps.unwrap_or(profile.heaps);
    check_machine(document, &profile)?;

    // The default profile prices every meter, so it is the list of their names.
    let meters: ProfileFile = Catalogue::Profiles.default_reference().open()?.parse()?;
    for (typed, price) in file.prices {
        let names = meters.prices.keys().map(|name| (name.as_str(), name));
        let quoted = format!("\"{typed}\"");
        let name = UnknownName::choose("meter", &typed, names)
            .map_err(|unknown| document.error_at(&quoted, unknown))?;
        let bytes = if name.ends_with("_pixel") { BYTES_PER_PIXEL } else { BYTES };
        for (field, value, range) in [
            ("us", price.us, MICROSECONDS),
            ("managed_bytes", price.managed_bytes as f64, bytes.clone()),
            ("host_bytes", price.host_bytes as f64, bytes),
        ] {
            check(field, value, range).map_err(|cause| document.error_at(&quoted, cause))?;
        }
        profile.prices.insert(name.clone(), price);
    }
    Ok(profile)
}

fn check_machine(document: &Document, profile: &Profile) -> Result<(), InputError> {
    let Profile { jitter, heaps, .. } = profile;
    let limits = [
        ("spread", jitter.spread, 0.0..=2.0),
        ("spike_chance", jitter.spike_chance, 0.0..=1.0),
        ("spike_size", jitter.spike_size, 0.0..=100.0),
        ("young_budget_bytes", heaps.young_budget_bytes as f64, YOUNG_BUDGET),
        ("managed_live_bytes", heaps.managed_live_bytes as f64, 0.0..=*HEAP_SIZE.end()),
        ("host_heap_bytes", heaps.host_heap_bytes as f64, HEAP_SIZE),
    ];
    limits.into_iter().try_for_each(|(field, value, range)| {
        check(field, value, range).map_err(|cause| document.error_at(field, cause))
    })
}

pub(crate) fn check(field: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), String> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("`{field}` must be from {} to {}, not {value:?}", range.start(), range.end()))
}
