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

like('*Allowed memory size of 33554432 bytes exhausted while collecting cycles*<100000>[255]', $run(<<<'PHP'
    $garbage = new class {
        public $self;

        public function __destruct()
        {
            $GLOBALS['pages'][8000] = str_repeat('x', 4000);
        }
    };
    $garbage->self = $garbage;
    unset($garbage);
    gc_collect_cycles();
    PHP));

echo 'ok';
?>
--EXPECT--
ok
