--TEST--
A collection needs no PHP memory to walk a large heap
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

echo 'ok';
?>
--EXPECT--
ok
