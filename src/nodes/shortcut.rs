//! Answers for a simple `compare()` without calling it.
//!
//! Most are like `return $this->due <=> $b->due`: the result depends only on whether one node's
//! property is less than, equal to or greater than the other's. So the code is followed once for
//! each of those cases, and the answers are kept in a small tree of [`Step`]s. If a pair of nodes
//! leads to a case with no answer, `compare()` is called after all.

use std::cmp::Ordering;

use super::dry_run::{Finding, Relation, dry_run};
use crate::zend::{Class, Code, Number, Obj};

/// Each property multiplies the number of dry runs by up to six.
const MAX_PROPERTIES: usize = 3;

pub struct Shortcut {
    class: Class,
    first: Step,
}

enum Step {
    After(bool),
    Call,
    /// Goes on by how the two nodes' values of this property relate.
    Look(usize, Box<[Step; Relation::ALL.len()]>),
}

impl Shortcut {
    #[cold]
    pub fn for_class(class: Class) -> Option<Self> {
        let first = explore(Code::of(class, "compare")?, &[]);
        (!matches!(first, Step::Call)).then_some(Self { class, first })
    }

    /// Whether `a` comes out after `b`, if that is known without a call.
    #[inline(always)]
    pub fn after<N>(&self, a: &Obj<N>, b: &Obj<N>) -> Option<bool> {
        if a.class() != self.class || b.class() != self.class {
            return None;
        }
        let mut step = &self.first;
        loop {
            match step {
                Step::After(after) => return Some(*after),
                Step::Call => return None,
                Step::Look(slot, next) => step = &next[relate(a.number_in(*slot)?, b.number_in(*slot)?)?.index()],
            }
        }
    }
}

fn explore(code: Code, known: &[(usize, Relation)]) -> Step {
    match dry_run(code, known) {
        Some(Finding::Returns(sign)) => Step::After(sign == Ordering::Greater),
        Some(Finding::Reads(slot)) if known.len() < MAX_PROPERTIES => {
            let next = Relation::ALL.map(|relation| explore(code, &[known, &[(slot, relation)]].concat()));
            if next.iter().all(|step| matches!(step, Step::Call)) { Step::Call } else { Step::Look(slot, next.into()) }
        }
        _ => Step::Call,
    }
}

/// An integer beside a float, and NAN, have rules of their own, which are left to PHP.
#[inline(always)]
fn relate(a: Number, b: Number) -> Option<Relation> {
    match (a, b) {
        (Number::Int(a), Number::Int(b)) => {
            Some(Relation { order: a.cmp(&b), differ_by_int: a.abs_diff(b) <= i64::MAX as u64 })
        }
        (Number::Float(a), Number::Float(b)) => Some(Relation { order: a.partial_cmp(&b)?, differ_by_int: false }),
        _ => None,
    }
}
