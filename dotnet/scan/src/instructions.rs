//! From a method's IL to what each instruction does.

use dotscope::Parser;
use dotscope::assembly::{self, FlowType, Operand};
use dotscope::metadata::method::{ExceptionHandlerFlags, MethodBody};
use dotscope::metadata::token::Token;

use crate::code::{Dispatch, Instruction, Op};
use crate::metadata::{Names, Refusal, damaged};

/// The name of every type parameter.
pub(crate) const TYPE_PARAMETER: &str = "T?";

/// The instructions of the method that `bytes` start with, and how many bytes they take.
pub(crate) fn read(bytes: &[u8], names: &Names) -> Result<(Vec<Instruction>, usize), Refusal> {
    let body = MethodBody::from(bytes)?;
    let code = bytes.get(body.size_header..).and_then(|it| it.get(..body.size_code));
    let mut parser = Parser::new(code.ok_or_else(|| damaged("a method runs past its end"))?);
    let catches =
        body.exception_handlers.iter().filter(|it| it.flags != ExceptionHandlerFlags::FINALLY);
    let is_in = |offset: u32, start: u32, length: u32| {
        offset.checked_sub(start).is_some_and(|it| it < length)
    };
    let mut all = Vec::new();
    while parser.has_more_data() {
        let offset = parser.pos() as u32;
        all.push(Instruction {
            offset,
            op: op_of(&assembly::decode_instruction(&mut parser, offset.into())?, names)?,
            is_failing: catches
                .clone()
                .any(|it| is_in(offset, it.handler_offset, it.handler_length)),
            is_tried: catches.clone().any(|it| is_in(offset, it.try_offset, it.try_length)),
        });
    }
    let mut is_bound_to_throw = false;
    for instruction in all.iter_mut().rev() {
        is_bound_to_throw = match &instruction.op {
            Op::Throw => true,
            Op::Call { member, .. } if member.name.starts_with("ThrowSwitch") => true,
            Op::Jump { .. } | Op::Return => false,
            _ => is_bound_to_throw,
        };
        instruction.is_failing |= is_bound_to_throw;
    }
    Ok((all, body.size_code))
}

fn op_of(instruction: &assembly::Instruction, names: &Names) -> Result<Op, Refusal> {
    let (name, suffix) = instruction.mnemonic.split_once('.').unwrap_or((instruction.mnemonic, ""));
    let (token, index) = match instruction.operand {
        Operand::Token(token) => (token, 0),
        Operand::Immediate(number) => (Token::new(0), u64::from(number) as u16),
        Operand::Local(index) | Operand::Argument(index) => (Token::new(0), index),
        _ => (Token::new(0), suffix.parse().unwrap_or_default()),
    };
    // The short forms hold one byte, which is not signed.
    let index = if suffix == "s" { index & 0xff } else { index };
    let call = |dispatch| names.member(token).map(|member| Op::Call { member, dispatch });
    let (pops, pushes) = (instruction.stack_behavior.pops, instruction.stack_behavior.pushes);
    Ok(match name {
        "ldarg" | "ldarga" => Op::LoadArgument(index),
        "ldloc" | "ldloca" => Op::LoadLocal(index),
        "stloc" => Op::StoreLocal(index),
        "ldfld" | "ldflda" | "ldsfld" | "ldsflda" => {
            Op::LoadField { field: names.field(token)?, has_object: !name.starts_with("lds") }
        }
        "stfld" | "stsfld" => {
            Op::StoreField { field: names.field(token)?, has_object: name == "stfld" }
        }
        "ldstr" => Op::LoadText(names.text(token)?),
        "ldnull" => Op::LoadNull,
        "ldftn" | "ldvirtftn" => {
            Op::LoadFunction { member: names.member(token)?, is_virtual: name != "ldftn" }
        }
        "call" => call(Dispatch::Direct)?,
        "callvirt" => call(Dispatch::Virtual)?,
        "newobj" => call(Dispatch::New)?,
        "newarr" => Op::NewArray,
        "ldelem" => Op::LoadElement,
        "stelem" => Op::StoreElement,
        // Generic code boxes a value to test it for null, and the JIT compiler leaves that out.
        "box" if &*names.type_of(token).name != TYPE_PARAMETER => Op::Box,
        "constrained" => Op::Constrained(names.type_of(token)),
        "dup" => Op::Duplicate,
        "pop" => Op::Discard,
        "nop" | "box" | "castclass" | "isinst" | "unbox" | "tail" => Op::Nothing,
        "ret" => Op::Return,
        "throw" | "rethrow" => Op::Throw,
        _ if instruction.branch_targets.is_empty() => Op::Other { pops, pushes },
        _ => Op::Jump {
            targets: instruction.branch_targets.iter().map(|&it| it as u32).collect(),
            pops,
            is_certain: matches!(
                instruction.flow_type,
                FlowType::UnconditionalBranch | FlowType::Leave
            ),
        },
    })
}
