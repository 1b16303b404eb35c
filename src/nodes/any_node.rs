//! A node of either kind.

use super::link::{Link, Linked};
use super::state::{KeyNode, MinHeap, Node};
use crate::zend::{Argument, Call, Obj, Object, Result, Value};

#[derive(Clone, Copy)]
pub enum AnyNode<'a> {
    Keyed(&'a Obj<KeyNode>),
    Compared(&'a Obj<Node>),
}

impl<'a> AnyNode<'a> {
    #[inline]
    pub fn of(object: &'a Object) -> Option<Self> {
        object.downcast().map(Self::Keyed).or_else(|| object.downcast().map(Self::Compared))
    }

    #[inline]
    pub fn object(self) -> &'a Object {
        match self {
            Self::Keyed(node) => node.as_object(),
            Self::Compared(node) => node.as_object(),
        }
    }

    #[inline]
    pub fn link(self) -> &'a Link<MinHeap> {
        match self {
            Self::Keyed(node) => node.link(),
            Self::Compared(node) => node.link(),
        }
    }
}

impl<'a> Argument<'a> for AnyNode<'a> {
    #[inline]
    fn parse(value: &'a Value, _: &Call, _: u32) -> Result<Option<Self>> {
        Ok(value.object().and_then(Self::of))
    }
}
