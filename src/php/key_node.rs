//! `mexti\KeyNode`.

use crate::heap::Key;
use crate::nodes::{AnyNode, KeyNode, Node, Ties, format};
use crate::zend::{Call, Class, ClassBuilder, Native, Obj, Startup, Throw};

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\KeyNode")
        .extends(Node::native_class().class.get())
        .method("__construct(int|float $key = 0, mixed $value = null)", |call| {
            let key = call.arg_or(0, Key::default())?;
            this(call).set(key, Ties::GoesLast, call.args().get(1).cloned().unwrap_or_default());
            Ok(())
        })
        .method("getKey(): ~int|float", |call| Ok(this(call).key()))
        .method("setKey(int|float $key): ~bool", |call| Ok(this(call).set_key(call.arg(0)?, Ties::GoesLast)))
        .method("getValue(): ~mixed", |call| Ok(this(call).value()))
        .method(r"final compare(mexti\MinHeapNode $b): int", |call| match call.arg(0)? {
            AnyNode::Keyed(other) => Ok(this(call).key().rank(0).cmp(&other.key().rank(0)) as i64),
            AnyNode::Compared(other) => {
                let message = format!(r"must be of type mexti\KeyNode, {} given", other.class().name());
                Err(Throw::new(Class::type_error(), message).in_argument(0))
            }
        })
        .method("__serialize(): ~array", |call| Ok(format::save_node(this(call))))
        .method("__unserialize(array $data): ~void", |call| format::load_node(this(call), call.arg(0)?))
        .declare_native::<KeyNode>();
}

#[inline]
fn this(call: &Call) -> &Obj<KeyNode> {
    call.this()
}
