--TEST--
== sees keys, values and nodes
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

$keyed = fn (...$keys) => heap_of(...array_map(fn ($key) => new KeyNode($key), $keys));
same([true, true], [new KeyNode(1, 'a') == new KeyNode(1.0, 'a'), $keyed(1, 2, 3) == $keyed(3, 2, 1)]);
same([false, false], [new KeyNode(1, 'a') == new KeyNode(2, 'a'), new KeyNode(1, 'a') == new KeyNode(1, 'b')]);
same([false, false], [new KeyNode(2 ** 53 + 1) == new KeyNode(2.0 ** 53), new KeyNode(1) == new Node(1)]);
same([true, true], [new KeyNode(9) < new KeyNode(10), new KeyNode(-9) < new KeyNode(9)]);
same([false, false, false], [$keyed(1, 2) == $keyed(1, 3), $keyed(1) == $keyed(), $keyed() == null]);
same([true, false], [heap_of(new Node(1)) == heap_of(new Node(1)), heap_of(new Node(1)) == heap_of(new Node(2))]);

[$a, $b] = [new KeyNode(), new KeyNode()];
[$a->__construct(0, $a), $b->__construct(0, $b)];
throws(Error::class, 'Nesting level too deep*', fn () => $a == $b);
for ($a = $b = null, $i = 0; $i < many(100_000) + 1000; $i++) {
    [$a, $b] = [new KeyNode(0, $a), new KeyNode(0, $b)];
}
throws(Error::class, 'Nesting level too deep*', fn () => $a == $b);

collect_globals();
echo 'ok';
?>
--EXPECT--
ok
