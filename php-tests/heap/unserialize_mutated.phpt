--TEST--
Truncated and mutated payloads throw, or give a usable heap
--FILE--
<?php

use mexti\{KeyNode, MinHeap};

require __DIR__ . '/../support/bootstrap.php';

mt_srand(4);
$payloads = [
    serialize(heap_of(...array_map(fn ($key) => new KeyNode($key, [$key]), [5, 1.5, 3, 3, 8]))),
    serialize(heap_of(...Node::all(5, 1, 3, 3, 8))),
];
$usable = 0;
for ($i = 0; $i < many(40000); $i++) {
    $payload = $payloads[$i % 2];
    $at = mt_rand(0, strlen($payload) - 1);
    $piece = ['', mt_rand(0, 9), chr(mt_rand(0, 255)), 'r:' . mt_rand(1, 9) . ';', 'R:4;', '99999999999'][mt_rand(0, 5)];
    $payload = $i % 10 ? substr_replace($payload, $piece, $at, mt_rand(0, 4)) : substr($payload, 0, $at);
    try {
        $heap = @unserialize($payload);
    } catch (Exception | Error $e) {
        str_contains($e->getMessage(), 'internal error') && fail($payload);
        continue;
    }
    if ($heap instanceof MinHeap) {
        $count = count($heap);
        $sorted = $keys = @drain($heap);
        same($count, count($keys));
        if (array_filter($keys, 'is_numeric') === $keys) {
            sort($sorted);
            $sorted == $keys || fail($payload);
        }
        $usable++;
    }
}
between(1, INF, $usable);
between(0, 20 << 20, memory_get_peak_usage());

echo 'ok';
?>
--EXPECT--
ok
