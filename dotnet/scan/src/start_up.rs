//! Which code runs just once, as the mod starts. The recorder may move only handlers that are added there.

use std::collections::{BTreeSet, HashSet};

use crate::body::Source;
use crate::code::Type;
use crate::program::{MethodId, Program, Site};

const LONGEST_CHAIN: usize = 16;

pub(crate) struct StartUp<'a> {
    program: &'a Program<'a>,
    /// The methods that a delegate may call, at any time.
    in_delegates: HashSet<MethodId>,
}

impl<'a> StartUp<'a> {
    pub(crate) fn of(program: &'a Program) -> Self {
        let made = program.calls().filter(|(_, call)| call.member.is_delegate_constructor());
        let functions = made.filter_map(|(site, call)| {
            let function =
                call.arguments.last().filter(|it| matches!(it[..], [Source::Function { .. }]))?;
            Some(program.resolve(site.method, function).functions)
        });
        Self { program, in_delegates: functions.flatten().collect() }
    }

    /// The methods from the mod's `Initialize` to the end of `path`, if that surely runs once and only once.
    pub(crate) fn leading_to(&self, path: &[Site]) -> Option<BTreeSet<MethodId>> {
        let mut chain = path.to_vec();
        while !self.is_entry(chain[0].method) {
            let method = chain[0].method;
            let &[caller] = self.program.callers(method) else { return None };
            let is_only_way = self.program.targets(self.program.call(caller)) == [method]
                && !self.in_delegates.contains(&method);
            (is_only_way && chain.len() < LONGEST_CHAIN).then(|| chain.insert(0, caller))?;
        }
        let is_certain = chain
            .iter()
            .map(|&it| self.program.call(it).place)
            .all(|it| it.is_certain && !it.is_tried);
        is_certain.then(|| chain.iter().map(|it| it.method).collect())
    }

    fn is_entry(&self, method: MethodId) -> bool {
        let member = &self.program.method(method).member;
        ["Initialize", ".ctor"].contains(&&*member.name)
            && self.is_mod(&member.owner)
            && self.program.callers(method).is_empty()
    }

    fn is_mod(&self, class: &Type) -> bool {
        self.program.lineage(&class.name).any(|it| it.is_mod())
    }

    /// Whether the mod makes at most one object of `class`.
    pub(crate) fn makes_one(&self, class: &Type) -> bool {
        let constructors = self.program.methods_named(&class.name, ".ctor");
        let own = constructors
            .into_iter()
            .filter(|&it| self.program.method(it).member.owner.name == class.name);
        match Vec::from_iter(own.flat_map(|it| self.program.callers(it)))[..] {
            [] => self.is_mod(class),
            [&only] => {
                let maker = &self.program.method(only.method).member;
                let is_made_with_its_class = [".cctor", ".ctor"].contains(&&*maker.name)
                    && (!maker.has_this || self.is_mod(&maker.owner));
                is_made_with_its_class && self.program.call(only).place.is_certain
                    || self.leading_to(&[only]).is_some()
            }
            _ => false,
        }
    }
}
