--TEST--
Ids that collide in a PHP array do not slow a map down
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

// An array would take minutes over these, far beyond the limit.
same('524288[0]', Script::start(<<<'PHP'
    set_time_limit(30);
    $map = new mexti\PriorityMap();
    for ($i = 0; $i < 1 << 18; $i++) {
        $map->set($i << 32, $i);
        $map->set(strtr(sprintf('%018b', $i), ['0' => 'Ez', '1' => 'FY']), $i);
    }
    echo count(unserialize(serialize($map)));
    PHP, ['memory_limit=-1'])->result());

echo 'ok';
?>
--EXPECT--
ok
