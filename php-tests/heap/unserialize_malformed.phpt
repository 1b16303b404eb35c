--TEST--
A hand-made payload throws, or gives a usable heap
--FILE--
<?php

use mexti\{Cron, Job, KeyNode, Lock, MinHeap};

require __DIR__ . '/../support/bootstrap.php';

$node = fn ($key = 'i:1;') => 'O:13:"mexti\KeyNode":4:{i:0;i:1;i:1;' . $key . 'i:2;N;i:3;a:0:{}}';
$heap = fn ($nodes, $turns = 'a:2:{i:0;i:0;i:1;i:1;}', $version = 'i:1;') =>
    'O:13:"mexti\MinHeap":4:{i:0;' . $version . "i:1;{$nodes}i:2;{$turns}i:3;a:0:{}}";

$malformed = [
    'format version 2 is unknown' => $heap('a:0:{}', 'a:0:{}', 'i:2;'),
    'the format version is missing' => 'O:13:"mexti\MinHeap":0:{}',
    'it must have four fields*' => 'O:13:"mexti\KeyNode":1:{i:0;i:1;}',
    'the key is not a number' => $node('d:NAN;'),
    'the nodes and their sequence numbers must be arrays' => $heap('i:5;'),
    'an entry is not a node' => $heap('a:1:{i:0;O:8:"stdClass":0:{}}'),
    'a KeyNode has no valid sequence number' => $heap("a:1:{i:0;{$node()}}", 'a:1:{i:0;i:-1;}'),
    'a node is listed twice*' => $heap("a:2:{i:0;{$node()}i:1;r:4;}"),
    '*or is in another heap' => 'a:2:{i:0;' . $heap("a:1:{i:0;{$node()}}") . 'i:1;' . $heap('a:1:{i:0;r:5;}') . '}',
];
foreach ($malformed as $cause => $payload) {
    throws(UnexpectedValueException::class, "Invalid serialized data for mexti\\*: $cause", fn () => unserialize($payload));
}
throws(TypeError::class, 'A heap holds*', fn () => unserialize($heap("a:2:{i:0;{$node()}i:1;O:4:\"Node\":0:{}}")));
same(false, @unserialize($heap('a:1000000000:{}')));

$compared = fn ($key) => serialize(new Node($key));
same([1, 2], drain(unserialize($heap("a:2:{i:0;{$node('i:2;')}i:1;{$node()}}"))));
same([1, 2, 3], drain(unserialize($heap("a:3:{i:0;{$compared(3)}i:1;{$compared(2)}i:2;{$compared(1)}}"))));

class Typed extends MinHeap
{
    public int $size = 0;
}

[$target, $kept] = [new Typed(), new KeyNode()];
throws(TypeError::class, 'Cannot assign array*', fn () => $target->__unserialize([1, [$kept], [0], ['size' => []]]));
same([0, false], [count($target), $kept->inHeap()]);
$target->insert($kept);
throws(UnexpectedValueException::class, '*not empty', fn () => $target->__unserialize([1, [], [], []]));
same(1, count($target));
foreach ([new Cron('@daily'), Lock::file('x'), new Job('time')] as $object) {
    throws(Exception::class, 'Serialization of*is not allowed', fn () => serialize($object));
}

echo 'ok';
?>
--EXPECT--
ok
