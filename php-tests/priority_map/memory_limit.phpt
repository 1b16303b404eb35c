--TEST--
A runaway loop ends at memory_limit, and leaves the map whole
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$growths = [
    'for ($i = 3001; true; $i++) $map->set($i, $i);',
    'while (true) $all[] = clone $map;',
    'while (true) $all[] = $map->getIterator();',
    'while (true) $all[] = unserialize(serialize($map));',
    'while (true) $all[] = print_r($map, true);',
    'while (true) ($all[] = new mexti\PriorityMap())->set(1, 1);',
    'for ($all = array_fill(0, 2048, null), $i = 0; memory_get_usage() < (8 << 20) - 100_000; $i++) {
         $all[$i] = str_repeat("x", 4000);
     }
     $map->extractUntil(INF);',
];
foreach ($growths as $growth) {
    // Valgrind's allocator knows no limit.
    like('*Allowed memory size*<whole>[255]', Script::start(<<<PHP
        \$map = new mexti\PriorityMap();
        for (\$id = 3000; \$id > 0; \$id--) \$map->set(\$id, \$id);
        [\$before, \$spare] = [resident_mib(), str_repeat('x', 100_000)];
        register_shutdown_function(function () use (\$map, \$before, &\$spare) {
            \$spare = null;
            ini_set('memory_limit', '-1');
            between(0, 32, resident_mib() - \$before);
            same(range(1, max(3000, count(\$map))), array_keys(\$map->extractUntil(INF)));
            echo '<whole>';
        });
        $growth
        PHP, ['memory_limit=8M'], ['USE_ZEND_ALLOC' => '1'])->result());
}

echo 'ok';
?>
--EXPECT--
ok
