--TEST--
Large maps and many timers ask for no huge pages, whose first use can pause the process
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

// PHP may have asked for some of its own, so this is in a process where it takes its memory from malloc().
$script = Script::start(<<<'PHP'
    $advised = fn () => preg_match_all('/^VmFlags:.* hg\b/m', file_get_contents('/proc/self/smaps'));
    [$before, $map] = [$advised(), new mexti\PriorityMap()];
    for ($id = 0; $id < 200_000; $id++) {
        $map->set("id $id", $id);
        Timer::after(3_600_000, 'time');
    }
    echo count($map), ' ', $advised() - $before;
    PHP, [], ['USE_ZEND_ALLOC' => '0']);
same('200000 0[0]', $script->result());

echo 'ok';
?>
--EXPECT--
ok
