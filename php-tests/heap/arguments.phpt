--TEST--
Arguments are coerced, and refused, in the words of PHP's own functions
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

$heap = heap_of(...Node::all(1, 2));
same(2, $heap->at('1')->key);
same(2, $heap->at(index: 1.0)->key);
same([5, 1.5, 1], [(new KeyNode('5'))->getKey(), (new KeyNode('1.5'))->getKey(), (new KeyNode(true))->getKey()]);
same([0, 'v'], [($node = new KeyNode(value: 'v'))->getKey(), $node->getValue()]);

$errors = [
    'mexti\MinHeap::at(): Argument #1 ($index) must be of type int, string given' => fn () => $heap->at('x'),
    '*insert(): Argument #1 ($n) must be of type mexti\MinHeapNode, stdClass given' => fn () => $heap->insert(new stdClass()),
    '*erase(): Argument #1 ($n) must be of type mexti\MinHeapNode, null given' => fn () => $heap->erase(null),
    '*setKey(): Argument #1 ($key) must be of type int|float, array given' => fn () => $node->setKey([]),
    '*compare(): Argument #1 ($b) must be of type mexti\KeyNode, Node given' => fn () => $node->compare(new Node()),
];
array_walk($errors, fn ($call, $message) => throws(TypeError::class, $message, $call));
throws(ArgumentCountError::class, 'mexti\MinHeap::top() expects exactly 0 arguments, 1 given', fn () => $heap->top(1));
throws(ArgumentCountError::class, '*insert() expects exactly 1 argument, 0 given', fn () => $heap->insert());
throws(Error::class, 'Unknown named parameter $node', fn () => $heap->insert(node: $node));
throws(ValueError::class, 'mexti\KeyNode::setKey(): Argument #1 ($key) must not be NAN', fn () => $node->setKey(NAN));
throws(ValueError::class, '*__construct(): Argument #1 ($key) must not be NAN', fn () => new KeyNode(NAN));

set_error_handler(fn ($level, $message) => throw new ErrorException($message));
throws(ErrorException::class, 'Implicit conversion from float 0.5 to int loses precision', fn () => $heap->at(0.5));
throws(ErrorException::class, '*Passing null to parameter #1 ($key) of type int|float is*', fn () => $node->setKey(null));
same([0, [1, 2]], [$node->getKey(), drain($heap)]);

echo 'ok';
?>
--EXPECT--
ok
