//! `mexti\MinHeapNode`.

use super::Error;
use super::key_node::KeyNode;
use super::link::Link;
use crate::zend::{Argument, Call, ClassBuilder, Native, NativeClass, Obj, Object, Result, Startup, Value};

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\MinHeapNode")
        .abstract_method(r"compare(mexti\MinHeapNode $b): int")
        .method("inHeap(): ~bool", |call| Ok(this(call).link().is_linked()))
        .method("isTop(): ~bool", |call| {
            let node = this(call);
            node.link().with_heap(|heap| heap.is_top(node)).unwrap_or(Ok(false))
        })
        .method(r"getHeap(): ~?mexti\MinHeap", |call| Ok(this(call).link().heap()))
        .method("adjust(): ~bool", |call| {
            let node = this(call);
            node.link().with_heap(|heap| heap.adjust(node)).ok_or(Error::InNoHeap)?
        })
        .method("erase(): ~bool", |call| {
            let node = this(call);
            node.link().with_heap(|heap| heap.erase(node).map(|()| true)).unwrap_or(Ok(false))
        })
        .declare_native::<Node>();
}

fn this(call: &Call) -> AnyNode<'_> {
    AnyNode::of(call.this_object()).expect("a method of nodes runs on a node")
}

/// A node that is ordered by its class's `compare()`.
#[derive(Default)]
pub struct Node {
    pub link: Link,
}

impl Native for Node {
    // The copy is in no heap.
    const CLONE: Option<fn(&Self, &Self)> = Some(|_, _| ());
    const STARTS_AS_LEAF: bool = true;

    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<Node> = NativeClass::new();
        &CLASS
    }

    fn stopped_being_leaf(&self) {
        self.link.report_cycles();
    }
}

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
    pub fn link(self) -> &'a Link {
        match self {
            Self::Keyed(node) => &node.link,
            Self::Compared(node) => &node.link,
        }
    }
}

impl<'a> Argument<'a> for AnyNode<'a> {
    #[inline]
    fn parse(value: &'a Value, _: &Call, _: u32) -> Result<Option<Self>> {
        Ok(value.object().and_then(Self::of))
    }
}
