//! The compiled code of a method.

use std::mem::offset_of;
use std::ptr::{self, NonNull};
use std::slice;

use super::call::FRAME_SLOTS;
use super::instruction::{Instruction, Operand, Operator, Variable, opcode};
use super::{Class, Value, fast_compare, ffi};

/// A *plain* method: one that is written in PHP, is not deprecated, and has one parameter and a
/// result that are both passed by value. It lasts as long as its class. There is none unless
/// [`fast_compare`] is active.
#[derive(Clone, Copy)]
pub struct Code {
    /// It may have inherited the method.
    class: Class,
    compiled: NonNull<ffi::zend_op_array>,
}

// The kinds of operand. The bits above them say that a comparison jumps by itself, to the same effect.
const KIND: u8 = 0xf;
const UNUSED: u8 = 0;
const CONSTANT: u8 = 1;

impl Code {
    /// Where the method finds its argument.
    pub const ARGUMENT: Variable = (FRAME_SLOTS * size_of::<Value>()) as Variable;

    /// The method, if it is plain.
    pub fn of(class: Class, name: &str) -> Option<Self> {
        let method = class.callable_method(name, 0).ok()?;
        // SAFETY: the method is of this class.
        unsafe { Self::if_plain(class, method) }
    }

    /// # Safety
    /// `method` must be a method of `class`.
    pub(super) unsafe fn if_plain(class: Class, method: NonNull<ffi::zend_function>) -> Option<Self> {
        const SPECIAL: u32 = ffi::ZEND_ACC_DEPRECATED
            | ffi::ZEND_ACC_GENERATOR
            | ffi::ZEND_ACC_RETURN_REFERENCE
            | ffi::ZEND_ACC_VARIADIC;
        // SAFETY: the method is alive, and all kinds of function share this part.
        let common = unsafe { &method.as_ref().common };
        let by_value = common.arg_flags == [0; 3];
        let in_php = u32::from(common.type_) == ffi::ZEND_USER_FUNCTION;
        let plain = in_php && by_value && common.num_args == 1 && common.fn_flags & SPECIAL == 0;
        (plain && fast_compare::obstacle().is_none()).then_some(Self { class, compiled: method.cast() })
    }

    fn compiled(&self) -> &ffi::zend_op_array {
        // SAFETY: the class keeps its methods.
        unsafe { self.compiled.as_ref() }
    }

    /// The size of a frame in zvals. The argument is the first of the variables.
    pub(super) fn frame_slots(self) -> u32 {
        FRAME_SLOTS as u32 + self.compiled().last_var as u32 + self.compiled().T
    }

    /// The instruction at an index, if it is one of the few that we know.
    pub fn instruction(self, index: usize) -> Option<Instruction> {
        // SAFETY: a method has `last` instructions, and at least one.
        let op = unsafe { slice::from_raw_parts(self.compiled().opcodes, self.compiled().last as usize) }.get(index)?;
        // SAFETY: all members of these unions are the same integer.
        let (first, second, result) = unsafe { (op.op1.num, op.op2.num, op.result.num) };
        let (left, right) = (self.operand(op, op.op1_type, first), self.operand(op, op.op2_type, second));
        let to = (op.result_type & KIND != UNUSED).then_some(result);
        let target = |bytes: u32| index.checked_add_signed(bytes as i32 as isize / size_of_val(op) as isize);
        Some(match op.opcode {
            opcode::NOP | opcode::RECV => Instruction::Pass,
            opcode::VERIFY_RETURN_TYPE if to.is_none() && op.op1_type != UNUSED => Instruction::Pass,
            opcode::FETCH_OBJ_R if op.op2_type == CONSTANT => {
                let object = if op.op1_type == UNUSED { Operand::This } else { left? };
                Instruction::Fetch { object, slot: self.slot(self.constant(op, second)?.bytes()?)?, to: to? }
            }
            opcode::ASSIGN if to.is_none() => Instruction::Copy { from: right?, to: first },
            opcode::QM_ASSIGN => Instruction::Copy { from: left?, to: to? },
            opcode::CAST if op.extended_value == ffi::IS_LONG => Instruction::CastToInt { from: left?, to: to? },
            opcode::JMP => Instruction::Jump(target(first)?),
            opcode::JMPZ | opcode::JMPNZ | opcode::JMP_SET => {
                let when = op.opcode != opcode::JMPZ;
                Instruction::Branch { condition: left?, when, target: target(second)?, keep: to }
            }
            opcode::RETURN => Instruction::Return(left?),
            other => Instruction::Apply { operator: Operator::of(other)?, left: left?, right: right?, to: to? },
        })
    }

    fn operand(&self, op: &ffi::zend_op, kind: u8, number: u32) -> Option<Operand> {
        match kind {
            UNUSED => None,
            CONSTANT => self.constant(op, number)?.int().map(Operand::Int),
            _ => Some(Operand::Variable(number)),
        }
    }

    /// An instruction names a constant by its distance in bytes.
    fn constant(&self, op: &ffi::zend_op, distance: u32) -> Option<&Value> {
        let code = self.compiled();
        let address = ptr::from_ref(op).addr().wrapping_add_signed(distance as i32 as isize);
        let index = address.checked_sub(code.literals.addr())? / size_of::<Value>();
        // SAFETY: a method has `last_literal` constants, which never change.
        (index < code.last_literal as usize).then(|| unsafe { Value::borrow(code.literals.add(index)) })
    }

    /// Where objects of the class keep a property, if the method reads it from there with no more ado.
    fn slot(&self, name: &[u8]) -> Option<usize> {
        let info = self.class.property(name)?;
        #[cfg(php84)]
        if !info.hooks.is_null() {
            return None;
        }
        // "Changed" marks one that shares its name with a parent's private property.
        let special = info.flags & (ffi::ZEND_ACC_STATIC | ffi::ZEND_ACC_CHANGED) != 0;
        let visible = info.flags & ffi::ZEND_ACC_PRIVATE == 0 || info.ce == self.compiled().scope;
        let first = offset_of!(ffi::zend_object, properties_table);
        (visible && !special).then(|| (info.offset as usize - first) / size_of::<Value>())
    }
}
