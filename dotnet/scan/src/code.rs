//! The parts of an assembly that a scan needs. All are known by name, so that several assemblies join up.

use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Type {
    /// As reflection spells it, without type arguments: ``Radar.Cache`1+Entry``.
    pub(crate) name: Rc<str>,
    /// The assembly that it is taken from. Empty if that is its own.
    pub(crate) assembly: Rc<str>,
    pub(crate) is_struct: bool,
}

impl Type {
    pub(crate) fn namespace(&self) -> &str {
        self.outermost().rsplit_once('.').map_or("", |(namespace, _)| namespace)
    }

    pub(crate) fn outermost(&self) -> &str {
        self.name.split('+').next().unwrap_or_default()
    }

    pub(crate) fn simple(&self) -> &str {
        self.name.rsplit(['.', '+']).next().unwrap_or_default()
    }

    pub(crate) fn is_in(&self, namespace: &str) -> bool {
        self.name.strip_prefix(namespace).is_some_and(|rest| rest.starts_with('.'))
    }

    /// Whether it is one of the classes that the loader generates from the game.
    pub(crate) fn is_games(&self) -> bool {
        self.is_in("dc")
    }

    pub(crate) fn is_loaders(&self) -> bool {
        ["ModCore", "HaxeProxy", "Hashlink"].into_iter().any(|it| self.is_in(it))
    }
}

/// How the title of a lambda starts.
pub(crate) const LAMBDA: &str = "a lambda";

/// A method, as a call names it.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Member {
    pub(crate) owner: Type,
    pub(crate) name: Rc<str>,
    pub(crate) has_this: bool,
    /// The names of their types. One that is passed by reference ends in `&`.
    pub(crate) parameters: Vec<Rc<str>>,
    pub(crate) result: Option<Type>,
}

impl Member {
    pub(crate) fn is(&self, owner: &str, name: &str) -> bool {
        *self.owner.name == *owner && *self.name == *name
    }

    pub(crate) fn is_delegate_constructor(&self) -> bool {
        &*self.name == ".ctor"
            && matches!(&self.parameters[..], [target, code] if (&**target, &**code) == ("Object", "I"))
    }

    /// Its name as the source has it. The compiler moves lambdas into classes of its own.
    pub(crate) fn title(&self) -> String {
        let classes = self.owner.name[self.owner.namespace().len()..].trim_start_matches('.');
        let (made, written): (Vec<_>, Vec<_>) =
            classes.split('+').partition(|it| it.starts_with('<'));
        let class = Vec::from_iter(written.iter().filter_map(|it| it.split('`').next())).join(".");
        // The body of an iterator or an async method is the `MoveNext` of a class named after it.
        let name = made.last().filter(|_| &*self.name == "MoveNext").map_or(&*self.name, |it| it);
        let Some((inside, rest)) = name.trim_start_matches('<').split_once('>') else {
            return format!("{class}.{}", name.rsplit('.').next().unwrap_or_default());
        };
        let inside = format!("{class}.{}", inside.trim_start_matches('.'));
        match (rest.strip_prefix("g__"), rest.strip_prefix("b__")) {
            (Some(local), _) => format!("{inside}.{}", local.split('|').next().unwrap_or_default()),
            (_, Some(_)) => format!("{LAMBDA} in {inside}"),
            _ => inside,
        }
    }
}

/// A field, by the name of its class and its own.
pub(crate) type Field = (Rc<str>, Rc<str>);

/// What an instruction does to the values that a scan follows.
#[derive(Clone, Debug)]
pub(crate) enum Op {
    LoadArgument(u16),
    LoadLocal(u16),
    StoreLocal(u16),
    LoadField {
        field: Field,
        has_object: bool,
    },
    StoreField {
        field: Field,
        has_object: bool,
    },
    LoadText(Rc<str>),
    LoadNull,
    LoadFunction {
        member: Rc<Member>,
        is_virtual: bool,
    },
    Call {
        member: Rc<Member>,
        dispatch: Dispatch,
    },
    NewArray,
    LoadElement,
    StoreElement,
    Box,
    Duplicate,
    Discard,
    /// The type of the next call's object.
    Constrained(Type),
    /// It leaves the stack as it is, as a cast does.
    Nothing,
    Jump {
        targets: Vec<u32>,
        pops: u8,
        is_certain: bool,
    },
    Return,
    Throw,
    Other {
        pops: u8,
        pushes: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dispatch {
    Direct,
    Virtual,
    New,
}

pub(crate) struct Instruction {
    pub(crate) offset: u32,
    pub(crate) op: Op,
    /// Whether it is in a `catch` or on the way to a `throw`, which a handler's usual call never reaches.
    pub(crate) is_failing: bool,
    /// Whether it is in a `try` with a `catch`, so that the method may go on without it.
    pub(crate) is_tried: bool,
}

pub(crate) struct Method {
    pub(crate) member: Rc<Member>,
    pub(crate) is_virtual: bool,
    pub(crate) code: Vec<Instruction>,
    pub(crate) code_bytes: usize,
}

impl Method {
    /// Whether the instruction at the offset `to` can run after that at `from`.
    pub(crate) fn leads(&self, from: u32, to: u32) -> bool {
        let index_of = |offset: u32| self.code.partition_point(|it| it.offset < offset);
        let (mut open, mut seen) = (vec![index_of(from) + 1], vec![false; self.code.len()]);
        while let Some(index) = open.pop() {
            match self.code.get(index).filter(|_| !std::mem::replace(&mut seen[index], true)) {
                Some(Instruction { offset, .. }) if *offset == to => return true,
                Some(Instruction { op: Op::Jump { targets, is_certain, .. }, .. }) => {
                    open.extend(
                        targets
                            .iter()
                            .map(|&it| index_of(it))
                            .chain((!is_certain).then_some(index + 1)),
                    );
                }
                None | Some(Instruction { op: Op::Return | Op::Throw, .. }) => {}
                Some(_) => open.push(index + 1),
            }
        }
        false
    }
}

pub(crate) struct Class {
    pub(crate) own: Type,
    pub(crate) base: Option<Type>,
    pub(crate) interfaces: Vec<Type>,
    pub(crate) methods: Vec<Method>,
}

pub(crate) struct Assembly {
    pub(crate) references: Vec<Rc<str>>,
    pub(crate) classes: Vec<Class>,
    /// Whether it names a type of the game or of the loader.
    pub(crate) uses_game: bool,
}

impl Assembly {
    /// Whether it is the game's classes or the loader, and no mod.
    pub(crate) fn is_platform(&self) -> bool {
        let own = || self.classes.iter().map(|it| &it.own);
        own().any(|it| it.is_games() && it.simple().starts_with("Hook_") || &*it.name == MOD_BASE)
    }

    pub(crate) fn has_mod(&self) -> bool {
        self.classes.iter().any(Class::is_mod)
    }
}

const MOD_BASE: &str = "ModCore.Mods.ModBase";

impl Class {
    pub(crate) fn is_mod(&self) -> bool {
        self.base.as_ref().is_some_and(|it| it.simple() == "ModBase")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_is_titled_as_its_source_has_it() {
        for (class, name, title) in [
            ("Radar.Main", "OnDie", "Main.OnDie"),
            ("Main+Cache`1", "Game.IOnFrameUpdate.OnFrameUpdate", "Main.Cache.OnFrameUpdate"),
            ("Radar.Main+<>c", "<Initialize>b__2_1", "a lambda in Main.Initialize"),
            ("Radar.Main+<>c__DisplayClass3_0", "<.ctor>b__0", "a lambda in Main.ctor"),
            ("Radar.Main", "<Initialize>g__Count|2_0", "Main.Initialize.Count"),
            ("Radar.Main+<Near>d__4", "MoveNext", "Main.Near"),
        ] {
            let owner = Type { name: class.into(), ..Type::default() };
            let member = Member {
                owner,
                name: name.into(),
                has_this: true,
                parameters: vec![],
                result: None,
            };
            assert_eq!(member.title(), title);
        }
    }
}
