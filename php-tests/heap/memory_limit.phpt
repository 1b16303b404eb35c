--TEST--
Running out of memory in any operation leaves heaps and timers usable
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$growths = [
    'while (true) $heap->insert(new KeyNode(mt_rand()));',
    'while (true) $all[] = $heap->getIterator();',
    'while (true) $all[] = unserialize(serialize($heap));',
    'while (true) $all[] = clone $heap->top();',
    'while (true) $all[] = [$heap == clone $heap->top(), print_r($heap, true)];',
    'while (true) Timer::after(0, "abs", 1);',
    'while (true) $all[] = [Timer::list(), Timer::info(1), Timer::stats()];',
    'while (true) Timer::cron("@daily", "is_object");',
];
foreach ($growths as $growth) {
    // Valgrind's allocator knows no limit.
    like('*Allowed memory size*<sorted, 1>[255]', Script::start(<<<PHP
        \$heap = heap_of(...array_map(fn (\$key) => new KeyNode(\$key), range(300, 1)));
        Timer::after(0, 'time');
        register_shutdown_function(function () use (\$heap) {
            ini_set('memory_limit', '-1');
            \$sorted = \$keys = drain(\$heap);
            sort(\$sorted);
            Timer::clearAll();
            Timer::after(0, 'time');
            echo '<', \$sorted === \$keys ? 'sorted' : 'not', ', ', Timer::dispatch(), '>';
        });
        $growth
        PHP, ['memory_limit=6M'], ['USE_ZEND_ALLOC' => '1'])->result());
}

echo 'ok';
?>
--EXPECT--
ok
