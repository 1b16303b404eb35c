//! Follows the code of a `compare()` for two nodes of which only some relations are known.
//!
//! It gives up at anything that might have an effect, raise an error, or depend on more than those.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use crate::zend::{Code, Instruction, Operand, Operator, Variable};

/// Several times what a comparison by three properties takes. It also ends an endless loop.
const MAX_STEPS: usize = 64;

/// How a property of `$this` relates to that of the argument. Both are integers, or both floats.
#[derive(Clone, Copy)]
pub struct Relation {
    pub order: Ordering,
    /// Whether subtracting either from the other gives an integer.
    pub differ_by_int: bool,
}

impl Relation {
    pub const ALL: [Self; 6] = [
        Self { order: Less, differ_by_int: false },
        Self { order: Equal, differ_by_int: false },
        Self { order: Greater, differ_by_int: false },
        Self { order: Less, differ_by_int: true },
        Self { order: Equal, differ_by_int: true },
        Self { order: Greater, differ_by_int: true },
    ];

    /// Its place in [`Self::ALL`].
    #[inline]
    pub fn index(self) -> usize {
        (self.order as isize + 1) as usize + 3 * usize::from(self.differ_by_int)
    }
}

/// What the code does next, given the relations that are known.
pub enum Finding {
    /// It returns an integer that is below, at or above zero.
    Returns(Ordering),
    /// It reads the property in this slot, whose relation is not known yet.
    Reads(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    This,
    Argument,
}

/// What is known of a value.
#[derive(Clone, Copy)]
enum Known {
    Node(Side),
    Property(Side, usize, Relation),
    Bool(bool),
    Int(i64),
    /// An integer of which only the sign is known.
    Difference(Ordering),
}

/// `known` holds the relation of each property so far, by its slot. `None` means that it gave up.
pub fn dry_run(code: Code, known: &[(usize, Relation)]) -> Option<Finding> {
    let mut frame = Frame(vec![(Code::ARGUMENT, Known::Node(Side::Argument))]);
    let mut index = 0;
    for _ in 0..MAX_STEPS {
        let mut next = index + 1;
        match code.instruction(index)? {
            Instruction::Pass => {}
            Instruction::Fetch { object, slot, to } => {
                let Known::Node(side) = frame.get(object)? else { return None };
                let Some(&(_, relation)) = known.iter().find(|(known, _)| *known == slot) else {
                    return Some(Finding::Reads(slot));
                };
                frame.set(to, Known::Property(side, slot, relation));
            }
            Instruction::Copy { from, to } => frame.set(to, frame.get(from)?),
            Instruction::CastToInt { from, to } => frame.set(to, frame.get(from)?.to_int()?),
            Instruction::Apply { operator, left, right, to } => {
                frame.set(to, apply(operator, frame.get(left)?, frame.get(right)?)?);
            }
            Instruction::Jump(target) => next = target,
            Instruction::Branch { condition, when, target, keep } => {
                let value = frame.get(condition)?;
                if value.to_int()?.sign()?.is_ne() == when {
                    keep.into_iter().for_each(|to| frame.set(to, value));
                    next = target;
                }
            }
            Instruction::Return(result) => return frame.get(result)?.sign().map(Finding::Returns),
        }
        index = next;
    }
    None
}

/// Each assignment, the latest last.
struct Frame(Vec<(Variable, Known)>);

impl Frame {
    fn get(&self, operand: Operand) -> Option<Known> {
        match operand {
            Operand::This => Some(Known::Node(Side::This)),
            Operand::Int(int) => Some(Known::Int(int)),
            Operand::Variable(wanted) => self.0.iter().rfind(|(variable, _)| *variable == wanted).map(|set| set.1),
        }
    }

    fn set(&mut self, variable: Variable, value: Known) {
        self.0.push((variable, value));
    }
}

impl Known {
    fn to_int(self) -> Option<Self> {
        match self {
            Self::Bool(bool) => Some(Self::Int(bool.into())),
            _ => self.sign().map(|_| self),
        }
    }

    /// How an integer compares with zero.
    fn sign(self) -> Option<Ordering> {
        match self {
            Self::Int(int) => Some(int.cmp(&0)),
            Self::Difference(sign) => Some(sign),
            _ => None,
        }
    }
}

fn apply(operator: Operator, left: Known, right: Known) -> Option<Known> {
    let Relation { order, differ_by_int } = relation(left, right)?;
    Some(match operator {
        Operator::Subtract => differ_by_int.then_some(Known::Difference(order))?,
        Operator::Spaceship => Known::Int(order as i64),
        Operator::Less => Known::Bool(order.is_lt()),
        Operator::LessOrEqual => Known::Bool(order.is_le()),
        Operator::Equal => Known::Bool(order.is_eq()),
        Operator::NotEqual => Known::Bool(order.is_ne()),
    })
}

fn relation(left: Known, right: Known) -> Option<Relation> {
    let order = match (left, right) {
        (Known::Property(side, slot, relation), Known::Property(other, same, _)) if side != other && slot == same => {
            let order = if side == Side::This { relation.order } else { relation.order.reverse() };
            return Some(Relation { order, ..relation });
        }
        (Known::Int(left), Known::Int(right)) => left.cmp(&right),
        (Known::Difference(sign), Known::Int(0)) => sign,
        (Known::Int(0), Known::Difference(sign)) => sign.reverse(),
        _ => return None,
    };
    Some(Relation { order, differ_by_int: false })
}
