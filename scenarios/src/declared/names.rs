//! Names that nearly match another. A mistyped name is a function of its own, with its own detour.

use std::collections::HashMap;

use framelab_sheet::plain_name;

use super::row::CheckedRow;

/// Names shorter than this are often one letter apart by design.
const SHORTEST_WITH_ONE_TYPO: usize = 8;
const SHORTEST_WITH_TWO_TYPOS: usize = 14;

/// A warning for each of `rows`, which have distinct names, whose name is nearly that of one of
/// the hook points `known`, or nearly that of another row.
pub(super) fn near_matches(rows: &[&CheckedRow], known: &[&str]) -> Vec<String> {
    let points: Vec<_> = known.iter().map(|&name| (name, Spelling::of(name))).collect();
    let plain: Vec<_> = rows.iter().map(|row| plain_name(&row.name)).collect();
    let firsts: HashMap<&[u8], _> = plain.iter().map(String::as_bytes).zip(rows).rev().collect();
    let warning = |(row, plain): (&&CheckedRow, &String)| {
        let CheckedRow { place, name, .. } = row;
        if known.contains(&name.as_str()) {
            return None;
        }
        let spelling = Spelling::of(class_and_method(name));
        let near = points.iter().filter_map(|(point, it)| Some((it.typos_in(&spelling)?, point)));
        let other = near.min().map(|(_, point)| format!("framelab's `{point}`")).or_else(|| {
            let twin = with_one_slip(plain.as_bytes(), |slipped| {
                firsts.get(slipped).filter(|it| it.name != *name)
            })?;
            // Of two names that have a pair of letters swapped, each would name the other.
            let is_told = twin.name.len() == name.len()
                && twin.name > *name
                && plain_name(&twin.name) != *plain;
            (!is_told).then(|| format!("`{}` at {}", twin.name, twin.place))
        })?;
        Some(format!(
            "{place}: `{name}` nearly matches {other}, but counts as another function; if they are \
             one, spell them alike"
        ))
    };
    rows.iter().zip(&plain).filter_map(warning).collect()
}

/// Whether `name` is an event of the loader, such as `IOnFrameUpdate`, and no function of the game.
pub(super) fn is_event(name: &str) -> bool {
    let is_interface =
        name.strip_prefix("IOn").is_some_and(|it| it.starts_with(char::is_uppercase));
    is_interface && !name.contains('.') || ["OnFrameUpdate", "OnHeroUpdate"].contains(&name)
}

/// `dc.en.Mob.think(int)` and the loader's `Hook_Mob.think` both give `Mob.think`.
pub(super) fn class_and_method(name: &str) -> &str {
    let name = name.split('(').next().unwrap_or(name);
    let start = name.rmatch_indices('.').nth(1).map_or(0, |(dot, _)| dot + 1);
    name[start..].trim_start_matches("Hook_")
}

/// The first answer of `find` for `name`, as it is, less one letter, or with two letters swapped.
/// Other changes make real pairs of names: `getX` and `setX`, `item` and `items`, `hit` and `hit2`.
fn with_one_slip<T>(name: &[u8], find: impl Fn(&[u8]) -> Option<T>) -> Option<T> {
    let places = (1..name.len()).filter(|_| name.len() >= SHORTEST_WITH_ONE_TYPO);
    let mut places = places.filter(|&at| name[at - 1..=at].iter().all(u8::is_ascii_alphabetic));
    let mut slipped = Vec::new();
    find(name).or_else(|| {
        places.find_map(|at| {
            name.clone_into(&mut slipped);
            slipped.swap(at - 1, at);
            find(&slipped).or_else(|| {
                slipped.remove(at);
                find(&slipped)
            })
        })
    })
}

/// A name without its punctuation and letter case.
struct Spelling {
    plain: String,
    /// A bit for each letter in it.
    letters: u64,
}

impl Spelling {
    fn of(name: &str) -> Self {
        let plain = plain_name(name);
        Self { letters: plain.bytes().fold(0, |bits, letter| bits | 1 << (letter % 64)), plain }
    }

    /// How many typing mistakes make `typed` of this, if they are few.
    fn typos_in(&self, typed: &Self) -> Option<usize> {
        let lengths = [SHORTEST_WITH_ONE_TYPO, SHORTEST_WITH_TWO_TYPOS];
        let most = lengths.into_iter().filter(|&it| self.plain.len() >= it).count();
        // The distance is slow to find, and these bounds rule out nearly every pair.
        let may_be_near = self.plain.len().abs_diff(typed.plain.len()) <= most
            && (self.letters ^ typed.letters).count_ones() as usize <= 2 * most;
        let typos = may_be_near.then(|| strsim::osa_distance(&self.plain, &typed.plain));
        typos.filter(|&it| it <= most)
    }
}
