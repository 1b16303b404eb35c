--TEST--
A queue or a heap that shrinks from a million entries to ten gives its memory back
--FILE--
<?php

use mexti\Timer;

require __DIR__ . '/../support/bootstrap.php';

$cases = [
    'for ($i = 0; $i < 1e6; $i++) $last = Timer::after(mt_rand(1000, 9000), $callback);
     $full = resident_mib();
     for ($id = 1; $id <= $last; $id++) $id % 100_000 && Timer::clear($id);
     $left = Timer::stats()["num"];',
    // The nodes are kept, since PHP's allocator decides about their memory.
    'foreach ($keyed as $node) $heap->insert($node);
     $full = resident_mib();
     while (($left = count($heap)) > 10) $heap->extract();',
];
foreach ($cases as $code) {
    [$full, $after, $left] = json_decode(Script::start(<<<PHP
        [\$heap, \$callback] = [new MinHeap(), fn () => null];
        for (\$keyed = []; count(\$keyed) < 1e6;) \$keyed[] = new KeyNode(mt_rand());
        \$before = resident_mib();
        $code
        echo json_encode([\$full - \$before, resident_mib() - \$before, \$left]), "\\n";
        PHP, ['memory_limit=-1'])->line());
    same(10, $left);
    between(20, 100, $full);
    between(-INF, 4, $after);
}

echo 'ok';
?>
--EXPECT--
ok
