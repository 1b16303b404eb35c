--TEST--
A map that shrinks from a million entries to ten gives its memory back
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$ways = [
    'while (count($map) > 10) $map->extract();',
    'for ($id = 0; $id < 1e6; $id++) $id % 100_000 && $map->remove($id);',
    'while (count($map) > 10) $map->extractUntil(INF, min(1000, count($map) - 10));',
];
foreach ($ways as $way) {
    [$full, $after, $left] = json_decode(Script::start(<<<PHP
        \$map = new mexti\PriorityMap();
        \$usage = fn () => [resident_mib(), memory_get_usage() / 2 ** 20];
        \$before = \$usage();
        \$growth = fn () => array_map(fn (\$now, \$then) => \$now - \$then, \$usage(), \$before);
        for (\$id = 0; \$id < 1e6; \$id++) \$map->set(\$id, mt_rand());
        \$full = \$growth();
        $way
        echo json_encode([\$full, \$growth(), count(\$map)]), "\\n";
        PHP, ['memory_limit=-1'], ['USE_ZEND_ALLOC' => '1'])->line());
    same(10, $left);
    array_map(fn ($mib) => between(40, 80, $mib), $full);
    array_map(fn ($mib) => between(-INF, 4, $mib), $after);
}

echo 'ok';
?>
--EXPECT--
ok
