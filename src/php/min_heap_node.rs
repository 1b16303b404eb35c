//! `mexti\MinHeapNode`.

use crate::nodes::{AnyNode, Error, Node};
use crate::zend::{Call, ClassBuilder, Startup};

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
