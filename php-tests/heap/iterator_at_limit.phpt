--TEST--
Running out of memory inside a new iterator is only a fatal error
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

// Handles, and gaps of their size in PHP 8.1, are left for the iterators, so it is their arrays that find no room.
like('*Allowed memory size*ready*Allowed memory size*[255]', Script::start(<<<'PHP'
    $heap = new MinHeap();
    array_map(fn () => new stdClass(), range(0, 49_999));
    $all = array_map(fn () => str_repeat('x', 100), range(0, 99_999));
    register_shutdown_function(function () use ($heap, &$all) {
        for ($i = 0; $i < 100_000; $i += 2) {
            $all[$i] = null;
        }
        echo 'ready';
        for ($i = 0; $i < 100_000; $i += 2) {
            $all[$i] = $heap->getIterator();
        }
    });
    for ($pages = array_fill(0, 8192, null), $i = 0; true; $i++) {
        $pages[$i] = str_repeat('x', 4000);
    }
    PHP, ['memory_limit=32M', 'zend.enable_gc=0'], ['USE_ZEND_ALLOC' => '1'])->result());

echo 'ok';
?>
--EXPECT--
ok
