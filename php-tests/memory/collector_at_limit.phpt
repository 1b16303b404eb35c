--TEST--
A collection can walk a large heap close to memory_limit, and the limit holds after it
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

same('collected[0]', Script::start(<<<'PHP'
    for ($heap = new MinHeap(); count($heap) < 300_000;) {
        $heap->insert(new KeyNode(0, count($heap) ? null : new stdClass()));
    }
    ini_set('memory_limit', (string) (memory_get_usage(true) + (4 << 20)));
    gc_collect_cycles();
    echo 'collected';
    PHP)->result());

$fill = <<<'PHP'
    $heap = new MinHeap();
    for ($key = 0; $key < 100_000; $key++) {
        $heap->insert(new KeyNode($key, new stdClass()));
    }
    register_shutdown_function(function () use ($heap) {
        ini_set('memory_limit', '-1');
        echo '<', count(array_unique(drain($heap))), '>';
    });
    // Pages of 4 KiB, like those of the collector's stack, until far too few are left for that.
    for ($pages = array_fill(0, 8192, null), $i = 0; memory_get_usage() < (32 << 20) - 500_000; $i++) {
        $pages[$i] = str_repeat('x', 4000);
    }
    // A call makes the heap a root for the collector again.
    $heap->count();
    PHP;
// Valgrind's allocator knows no limit.
$run = fn ($rest) => Script::start("$fill $rest", ['memory_limit=32M'], ['USE_ZEND_ALLOC' => '1'])->result();

like('collected*Allowed memory size of 33554432 bytes*<100000>[255]', $run(<<<'PHP'
    gc_collect_cycles();
    echo 'collected';
    while (true) {
        $pages[$i++] = str_repeat('x', 4000);
    }
    PHP));

$collect = fn ($destructor) => <<<PHP
    \$garbage = new OnDestruct(fn () => $destructor);
    @\$garbage->self = \$garbage;
    unset(\$garbage);
    gc_collect_cycles();
    echo 'collected';
    PHP;
$grow = 'while (true) $pages[$i++] = str_repeat("x", 4000);';

// A destructor may keep none of the room.
like(
    '*Allowed memory size of 33554432 bytes exhausted while collecting cycles*<100000>[255]',
    $run($collect('$GLOBALS["pages"][8191] = str_repeat("x", 1_000_000)')),
);

// Where the collector has room enough below the limit, a destructor meets that limit at once.
$roomy = 'array_splice($pages, 2000); gc_mem_caches(); $heap->count();';
like(
    '*Allowed memory size of 33554432 bytes exhausted (tried*<100000>[255]',
    $run($roomy . $collect('strlen(str_repeat("x", (33 << 20) - memory_get_usage(true)))')),
);

like('collected*Allowed memory size of 33554432 bytes*[255]', $run($collect('gc_collect_cycles()') . $grow));

// All of the memory has been in use once, and is now mostly free.
$churn = <<<'PHP'
    $heap = heap_of(...array_map(fn ($key) => new KeyNode($key, new stdClass()), range(1, 300)));
    for ($last = 0; memory_get_usage(true) < 32 << 20 || ++$last < 950;) {
        $pages[] = str_repeat('x', 2000);
    }
    $pages = [$heap->count()];
    PHP;
$rest = $collect('$GLOBALS["kept"] = str_repeat("x", 3_000_000)') . '$i = 0;' . $grow;
like(
    'collected*Allowed memory size of 33554432 bytes*[255]',
    Script::start("$churn $rest", ['memory_limit=32M'], ['USE_ZEND_ALLOC' => '1'])->result(),
);

echo 'ok';
?>
--EXPECT--
ok
