--TEST--
A script that ends by Deadline's fatal error takes its descendants along
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$start = function ($trap, $grace) {
    $pids = scratch("pids$grace");
    $line = var_export("trap '$trap' TERM; setsid sleep 600 & echo \$! \$\$ > $pids; wait", true);
    return [$pids, Script::start(<<<PHP
        \$kept = proc_open($line, [], \$pipes);
        eventually(fn () => str_ends_with((string) @file_get_contents('$pids'), "\\n"));
        Deadline::set(0.1, $grace);
        for (;; usleep(1000));
        PHP)];
};
// The first cleans up, and does not use its grace. The second ignores the signal.
$scripts = ['*cleaned up*[255]' => $start('echo cleaned up', 600), '*[255]' => $start('', 2)];
foreach ($scripts as $expected => [$pids, $script]) {
    like($expected, $result = $script->result());
    like('*Deadline of 0.1 seconds exceeded*', $result);
    same(2, count($pids = array_map('intval', explode(' ', file_get_contents($pids)))));
    eventually(fn () => !array_filter($pids, 'is_running'));
}

echo 'ok';
?>
--EXPECT--
ok
