--TEST--
A node in the wrong heap, or of the wrong kind, is refused and nothing changes
--FILE--
<?php

use mexti\{HeapException, KeyNode};

require __DIR__ . '/../support/bootstrap.php';

foreach ([Node::class, KeyNode::class] as $class) {
    [$heap, $other, $free] = [heap_of($mine = new $class(1)), heap_of($theirs = new $class(2)), new $class(3)];
    foreach ([fn () => $heap->erase($free), fn () => $heap->adjust($free), $free->adjust(...)] as $call) {
        same(1000, throws(HeapException::class, 'The node is in no heap', $call)->getCode());
    }
    foreach (['insert', 'erase', 'adjust'] as $method) {
        $e = throws(HeapException::class, 'The node is in another heap', fn () => $heap->$method($theirs));
        same(1001, $e->getCode());
    }
    $stranger = $class === Node::class ? new KeyNode() : new Node();
    throws(TypeError::class, 'A heap holds either KeyNodes or*', fn () => $heap->insert($stranger));
    same([[1], [2]], [drain($heap), drain($other)]);
    same(1, $heap->insert($stranger));
}

echo 'ok';
?>
--EXPECT--
ok
