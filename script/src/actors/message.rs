//! What passes between actors, and between them and the mod's main state.

use std::collections::HashMap;
use std::sync::Arc;

use framelab_sim::{Nanos, Quadtree};
use glam::Vec2;

use super::OwnedValue;
use crate::binding::{Object, Tag};

/// The address of the mod's main state. An actor's is its unit's id, which is never 0.
pub(super) const MAIN: u64 = 0;

/// mind.lua has a handler for each kind that an actor can be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Birth,
    Death,
    Reload,
    /// A step begins. The values are the actor's position and velocity.
    Begin,
    Init,
    Think,
    /// These three and `Host` suspend their sender until a `Reply` or a `Failure` comes.
    Read,
    Write,
    Call,
    /// A call to the game, which only the main state can make.
    Host,
    Reply,
    Failure,
    /// A call that is made in the next step. Its sender does not wait.
    Send,
    /// What `think` returned.
    Steer,
    Print,
    Warn,
}

impl Kind {
    pub(super) const POSTED: [Self; 9] = [
        Self::Read,
        Self::Reply,
        Self::Call,
        Self::Steer,
        Self::Host,
        Self::Write,
        Self::Failure,
        Self::Print,
        Self::Warn,
    ];

    pub(super) fn name(self) -> &'static str {
        const NAMES: [&str; 16] = [
            "birth", "death", "reload", "begin", "init", "think", "read", "write", "call", "host",
            "reply", "failure", "send", "steer", "print", "warn",
        ];
        NAMES[self as usize]
    }

    pub(super) fn suspends(self) -> bool {
        matches!(self, Self::Read | Self::Write | Self::Call | Self::Host)
    }
}

#[derive(Debug)]
pub(crate) struct Message {
    pub(super) kind: Kind,
    pub(super) from: u64,
    pub(super) to: u64,
    /// The state that holds `to`, once the message has been routed.
    pub(super) state: usize,
    /// The coroutine that waits for the answer.
    pub(super) task: i64,
    /// How many calls are waiting on the code that this message starts or resumes.
    pub(super) depth: u32,
    pub(super) values: Vec<OwnedValue>,
}

impl Message {
    pub(super) fn from_main(kind: Kind, to: &Member, values: Vec<OwnedValue>) -> Self {
        Self { kind, from: MAIN, to: to.id, state: to.state, task: 0, depth: 0, values }
    }

    pub(super) fn answered(&self, answer: Result<Vec<OwnedValue>, String>) -> Self {
        let (kind, values) = match answer {
            Ok(values) => (Kind::Reply, values),
            Err(cause) => (Kind::Failure, vec![OwnedValue::text(&cause)]),
        };
        let depth = self.depth.saturating_sub(1);
        Self { kind, from: self.to, to: self.from, depth, values, ..*self }
    }
}

#[derive(Clone)]
pub(super) struct Member {
    pub(super) id: u64,
    /// The name of its mind's module.
    pub(super) mind: Arc<str>,
    pub(super) state: usize,
    pub(super) position: Vec2,
}

/// The actors of one step, oldest first. Every thread may read it.
#[derive(Default)]
pub(super) struct Directory {
    pub(super) members: Vec<Member>,
    places: HashMap<u64, usize>,
    pub(super) tree: Quadtree<u32>,
    pub(super) now: Nanos,
}

impl Directory {
    pub(super) fn of(members: Vec<Member>, now: Nanos) -> Self {
        let mut tree = Quadtree::default();
        tree.rebuild(members.iter().map(|member| member.position).zip(0..));
        Self {
            places: members.iter().map(|member| member.id).zip(0..).collect(),
            tree,
            members,
            now,
        }
    }

    pub(super) fn get(&self, id: u64) -> Option<&Member> {
        self.places.get(&id).map(|&place| &self.members[place])
    }

    /// An actor's name in error messages.
    pub(super) fn describe(&self, id: u64) -> String {
        let mind = self.get(id).map(|member| format!(" (`{}`)", member.mind));
        format!("actor {}{}", Object { tag: Tag::Unit, id }, mind.unwrap_or_default())
    }
}
