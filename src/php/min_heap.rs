//! `mexti\MinHeap`.

use crate::nodes::{MinHeap, format};
use crate::zend::{Call, ClassBuilder, Obj, Startup};

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\MinHeap")
        .implements("Countable")
        .implements("IteratorAggregate")
        .method(r"insert(mexti\MinHeapNode $n): ~int", |call| this(call).insert(call.arg(0)?))
        .method(r"erase(mexti\MinHeapNode $n): ~bool", |call| this(call).erase(call.arg(0)?).map(|()| true))
        .method(r"adjust(mexti\MinHeapNode $n): ~bool", |call| this(call).adjust(call.arg(0)?))
        .method(r"extract(): ~?mexti\MinHeapNode", |call| this(call).extract())
        .method(r"top(): ~?mexti\MinHeapNode", |call| this(call).at(0))
        .method(r"at(int $index): ~?mexti\MinHeapNode", |call| this(call).at(call.arg(0)?))
        .method("count(): int", |call| Ok(this(call).len()))
        .method("isEmpty(): ~bool", |call| Ok(this(call).len() == 0))
        .method("clear(): ~void", |call| this(call).clear())
        .method("getIterator(): ~Iterator", |call| this(call).snapshot()?.into_iterator())
        .method("__serialize(): ~array", |call| Ok(format::save_heap(this(call))))
        .method("__unserialize(array $data): ~void", |call| format::load_heap(this(call), call.arg(0)?))
        .declare_native::<MinHeap>();
}

#[inline]
fn this(call: &Call) -> &Obj<MinHeap> {
    call.this()
}
