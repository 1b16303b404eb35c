--TEST--
A compare() that throws at any call leaves the heap exactly as it was
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$operations = [
    fn ($heap) => $heap->insert(new Node(-1)),
    fn ($heap) => $heap->extract(),
    fn ($heap) => $heap->erase($heap->at(1)),
    fn ($heap) => [$heap->top()->key = 99, $heap->top()->adjust()],
    fn ($heap) => [$heap->at(30)->key = -1, $heap->at(30)->adjust()],
];
foreach ($operations as $operation) {
    for ($k = 1, $threw = true; $threw; $k++) {
        Node::$hook = null;
        $before = iterator_to_array($heap = heap_of(...Node::all(...range(1, 31))));
        $calls = 0;
        Node::$hook = function () use (&$calls, $k) {
            ++$calls === $k && throw new LogicException();
        };
        try {
            $threw = !$operation($heap);
        } catch (LogicException) {
            same($before, iterator_to_array($heap));
            $operation($heap);
        }
        Node::$hook = null;
        $sorted = $keys = drain($heap);
        sort($sorted);
        same($sorted, $keys);
    }
    between(5, 12, $k);
}

echo 'ok';
?>
--EXPECT--
ok
