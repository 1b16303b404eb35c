--TEST--
Heaps and maps that the collector walks while memory runs out are whole afterwards
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

// Under valgrind PHP uses malloc(), and this makes it keep to memory_limit there too.
putenv('USE_TRACKED_ALLOC=1');

$kinds = [
    ['new MinHeap()', 'insert(new KeyNode($id, new stdClass()))', 'drain($queue)'],
    ['new mexti\PriorityMap()', 'set($id, $id, new stdClass())', 'array_keys($queue->extractUntil(INF))'],
];
foreach ($kinds as [$new, $add, $drain]) {
    like('collected*Allowed memory size*<whole>[255]', Script::run(<<<PHP
        for ([\$queue, \$id] = [$new, 0]; \$id < 60_000; \$id++) {
            \$queue->$add;
        }
        register_shutdown_function(function () use (\$queue, &\$pages) {
            \$pages = null;
            ini_set('memory_limit', '-1');
            echo $drain === range(0, 59_999) ? '<whole>' : '<broken>';
        });
        // The collector's stack takes 480 KB, and less than that is left.
        \$inLastChunk = 0;
        for (\$pages = array_fill(0, 8192, null), \$i = 0; memory_get_usage() < (24 << 20) - 400_000; \$i++) {
            if (memory_get_usage(true) > 22 << 20 && ++\$inLastChunk > 440) break;
            \$pages[\$i] = str_repeat('x', 4000);
        }
        // A call makes it a root for the collector again.
        \$queue->count();
        gc_collect_cycles();
        echo 'collected';
        while (true) \$pages[\$i++] = str_repeat('x', 4000);
        PHP, ['memory_limit=24M']));
}

echo 'ok';
?>
--EXPECT--
ok
