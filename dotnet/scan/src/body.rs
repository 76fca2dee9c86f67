//! One method's calls and stores, and where each of their values comes from.
//!
//! The code is read once, from top to bottom. Where paths join, a value has the sources of each.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::code::{Dispatch, Field, Instruction, Member, Method, Op, Type};

/// A value with more sources than this is not known.
const MOST_SOURCES: usize = 64;
/// No compiler needs a deeper stack.
const DEEPEST_STACK: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    Function {
        member: Rc<Member>,
        is_virtual: bool,
    },
    Text(Rc<str>),
    Argument(u16),
    Field(Field),
    /// An index into [`Body::calls`].
    Result(usize),
    /// An index into [`Body::arrays`]. An array stands for any of its elements.
    Array(usize),
    Unknown,
}

/// Every source that a value may have. Null has none.
pub(crate) type Value = Vec<Source>;

/// Where an instruction stands in its method.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub(crate) offset: u32,
    /// Two places with the same branch run together or not at all. It is the next join, and the returns so far.
    pub(crate) branch: (Option<u32>, u32),
    pub(crate) is_tried: bool,
    /// Whether each call of the method runs it just once.
    pub(crate) is_certain: bool,
    pub(crate) is_in_loop: bool,
    pub(crate) is_failing: bool,
}

pub(crate) struct Call {
    pub(crate) member: Rc<Member>,
    pub(crate) dispatch: Dispatch,
    /// The object comes first, if there is one. A new object is not known.
    pub(crate) arguments: Vec<Value>,
    /// The class of its object, if the code shows one.
    pub(crate) receiver: Option<Type>,
    pub(crate) place: Place,
    /// Whether it makes a delegate that the compiler keeps for the next time.
    pub(crate) is_cached: bool,
}

#[derive(Default)]
pub(crate) struct Body {
    pub(crate) calls: Vec<Call>,
    pub(crate) stores: Vec<(Field, Value)>,
    pub(crate) arrays: Vec<(Place, Value)>,
    pub(crate) boxes: Vec<Place>,
    pub(crate) result: Value,
    /// Its instructions outside loops and inside them, less those of a `catch`.
    pub(crate) instructions: [usize; 2],
    /// Whether it does more than move values about and call.
    computes: bool,
}

#[derive(Default)]
struct Tracer {
    body: Body,
    stack: Vec<Value>,
    /// Each with the basic block of its last store, and what that stored.
    locals: HashMap<u16, (Value, usize, Value)>,
    block: usize,
    /// The stack at each target of a jump forward.
    ahead: BTreeMap<u32, Vec<Value>>,
    returns: u32,
    constraint: Option<Type>,
}

impl Body {
    pub(crate) fn of(method: &Method) -> Self {
        let (mut tracer, mut loops) =
            (Tracer::default(), loops(&method.code).into_iter().peekable());
        let mut loop_end = None;
        for Instruction { offset, op, is_failing, is_tried } in &method.code {
            while let Some((_, end)) = loops.next_if(|(start, _)| start <= offset) {
                loop_end = loop_end.max(Some(end));
            }
            tracer.join_at(*offset);
            let is_in_loop = loop_end.is_some_and(|end| *offset <= end);
            let branch = (tracer.ahead.keys().next().copied(), tracer.returns);
            let is_certain = branch == (None, 0) && !is_in_loop;
            tracer.body.instructions[usize::from(is_in_loop)] += usize::from(!is_failing);
            tracer.body.computes |= is_tried;
            tracer.step(
                op,
                Place {
                    offset: *offset,
                    branch,
                    is_tried: *is_tried,
                    is_certain,
                    is_in_loop,
                    is_failing: *is_failing,
                },
            );
        }
        tracer.body
    }

    /// Whether `method`, whose body this is, only gives its other arguments to its first, and returns the result.
    pub(crate) fn only_calls_original(&self, method: &Member) -> bool {
        let [call] = &self.calls[..] else { return false };
        let own = (u16::from(method.has_this)..).take(method.parameters.len());
        let is_unchanged =
            own.map(|it| [Source::Argument(it)]).eq(call.arguments.iter().map(|it| &it[..]));
        let returns_it = method.result.is_none() || self.result == [Source::Result(0)];
        &*call.member.name == "Invoke" && is_unchanged && returns_it && !self.computes
    }
}

/// The start and the end of each jump back, in order.
fn loops(code: &[Instruction]) -> Vec<(u32, u32)> {
    let mut all = Vec::new();
    for Instruction { offset, op, .. } in code {
        if let Op::Jump { targets, .. } = op {
            all.extend(targets.iter().filter(|&it| it <= offset).map(|&start| (start, *offset)));
        }
    }
    all.sort_unstable();
    all
}

fn merge(value: &mut Value, more: &[Source]) {
    for source in more {
        let source = if value.len() < MOST_SOURCES { source } else { &Source::Unknown };
        if !value.contains(source) {
            value.push(source.clone());
        }
    }
}

fn merge_stacks(stack: &mut Vec<Value>, other: &[Value]) {
    stack.resize(stack.len().max(other.len()), Value::new());
    stack.iter_mut().zip(other).for_each(|(value, more)| merge(value, more));
}

impl Tracer {
    fn join_at(&mut self, offset: u32) {
        if let Some(other) = self.ahead.remove(&offset) {
            merge_stacks(&mut self.stack, &other);
            self.block += 1;
        }
    }

    fn pop(&mut self) -> Value {
        self.stack.pop().unwrap_or_else(|| vec![Source::Unknown])
    }

    fn discard(&mut self, count: u8) {
        self.stack.truncate(self.stack.len().saturating_sub(count.into()));
    }

    fn push(&mut self, value: Value) {
        if self.stack.len() < DEEPEST_STACK {
            self.stack.push(value);
        }
    }

    fn step(&mut self, op: &Op, place: Place) {
        self.body.computes |= !matches!(
            op,
            Op::LoadArgument(_)
                | Op::LoadLocal(_)
                | Op::StoreLocal(_)
                | Op::Call { .. }
                | Op::Duplicate
                | Op::Discard
                | Op::Nothing
                | Op::Jump { .. }
                | Op::Return
        );
        match op {
            Op::LoadArgument(index) => self.push(vec![Source::Argument(*index)]),
            Op::LoadLocal(index) => {
                let value = self
                    .locals
                    .get(index)
                    .map(|(all, block, last)| if *block == self.block { last } else { all });
                self.push(value.cloned().unwrap_or_else(|| vec![Source::Unknown]));
            }
            Op::StoreLocal(index) => {
                let value = self.pop();
                let (all, block, last) = self.locals.entry(*index).or_default();
                if place.is_certain {
                    all.clear();
                }
                merge(all, &value);
                (*block, *last) = (self.block, value);
            }
            Op::LoadField { field, has_object } => {
                self.discard((*has_object).into());
                self.push(vec![Source::Field(field.clone())]);
            }
            Op::StoreField { field, has_object } => {
                let value = self.pop();
                self.discard((*has_object).into());
                // The compiler's own fields have names that no source can.
                if let ([Source::Result(call)], true) = (&value[..], field.1.starts_with('<')) {
                    self.body.calls[*call].is_cached =
                        !place.is_certain && !field.1.ends_with("BackingField");
                }
                self.body.stores.push((field.clone(), value));
            }
            Op::LoadText(text) => self.push(vec![Source::Text(text.clone())]),
            Op::LoadNull => self.push(Value::new()),
            Op::LoadFunction { member, is_virtual } => {
                self.discard((*is_virtual).into());
                self.push(vec![Source::Function {
                    member: member.clone(),
                    is_virtual: *is_virtual,
                }]);
            }
            Op::Call { member, dispatch } => self.call(member, *dispatch, place),
            Op::NewArray => {
                self.discard(1);
                self.push(vec![Source::Array(self.body.arrays.len())]);
                self.body.arrays.push((place, Value::new()));
            }
            Op::LoadElement => self.discard(1),
            Op::StoreElement => {
                let [value, _, array] = [(); 3].map(|()| self.pop());
                if let [Source::Array(index)] = array[..] {
                    merge(&mut self.body.arrays[index].1, &value);
                }
            }
            Op::Box => self.body.boxes.push(place),
            Op::Duplicate => {
                let value = self.pop();
                [value.clone(), value].into_iter().for_each(|it| self.push(it));
            }
            Op::Discard => self.discard(1),
            Op::Constrained(class) => self.constraint = Some(class.clone()),
            Op::Nothing => {}
            Op::Jump { targets, pops, is_certain } => self.jump(targets, *pops, *is_certain, place),
            Op::Return => {
                merge(&mut self.body.result, &self.stack.pop().unwrap_or_default());
                self.returns += 1;
                self.stack.clear();
            }
            Op::Throw => self.stack.clear(),
            Op::Other { pops, pushes } => {
                self.discard(*pops);
                (0..*pushes).for_each(|_| self.push(vec![Source::Unknown]));
            }
        }
    }

    fn call(&mut self, member: &Rc<Member>, dispatch: Dispatch, place: Place) {
        let is_new = dispatch == Dispatch::New;
        let count = member.parameters.len() + usize::from(member.has_this && !is_new);
        let mut arguments = Vec::from_iter((0..count.min(DEEPEST_STACK)).map(|_| self.pop()));
        arguments.extend(is_new.then(|| vec![Source::Unknown]));
        arguments.reverse();
        let made = match arguments.first().filter(|_| member.has_this).map(|it| &it[..]) {
            Some(&[Source::Result(index)]) => match &self.body.calls[index] {
                Call { dispatch: Dispatch::New, member, .. } => Some(member.owner.clone()),
                Call { member, .. } => member.result.clone(),
            },
            _ => None,
        };
        let receiver = self.constraint.take().or(made);
        // The JIT compiler leaves out both its boxes.
        if member.is("System.Enum", "HasFlag") {
            self.body.boxes.truncate(self.body.boxes.len().saturating_sub(2));
        }
        if is_new || member.result.is_some() {
            self.push(vec![Source::Result(self.body.calls.len())]);
        }
        self.body.calls.push(Call {
            member: member.clone(),
            dispatch,
            arguments,
            receiver,
            place,
            is_cached: false,
        });
    }

    fn jump(&mut self, targets: &[u32], pops: u8, is_certain: bool, place: Place) {
        // `orig?.Invoke()` tests only the original.
        let is_null_test = pops == 1
            && matches!(self.stack.last().map(|it| &it[..]), Some([Source::Argument(0 | 1)]));
        self.body.computes |= !is_certain && !is_null_test;
        self.discard(pops);
        for &target in targets.iter().filter(|&&it| it > place.offset) {
            merge_stacks(self.ahead.entry(target).or_default(), &self.stack);
        }
        if is_certain {
            self.stack.clear();
        }
    }
}
