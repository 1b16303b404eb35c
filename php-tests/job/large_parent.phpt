--TEST--
A child copies none of its parent's many objects, and destructs none
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$kinds = [
    'fn () => $i',
    'new OnDestruct($action)',
    'new ArrayObject([new OnDestruct($action)])',
    '(function () use ($action) { try { yield; } finally { $action(); } })()',
    'stream_context_create()',
];
foreach ($kinds as $kind) {
    [$copied, $rest] = explode(' ', Script::start(<<<PHP
        [\$parent, \$objects] = [getmypid(), []];
        \$action = fn () => getmypid() === \$parent || print('destructed in the child');
        for (\$i = 0; \$i < 300_000; \$i++) {
            (\$objects[] = $kind) instanceof Generator && \$objects[\$i]->current();
        }
        (new Job(function () use (&\$objects) {
            preg_match('/Private_Dirty:\\s+(\\d+)/', file_get_contents('/proc/self/smaps_rollup'), \$match);
            echo \$match[1] >> 10, ' ';
            \$objects = null;
            gc_collect_cycles();
            new OnDestruct(fn () => print('own,'));
            \$GLOBALS['kept'] = new OnDestruct(fn () => print('last'));
        }))->run();
        PHP, ['memory_limit=-1'])->result(), 2);
    same('own,last[0]', $rest);
    // The objects take 24 to 150 MiB.
    between(0, 9, (int) $copied);
}

echo 'ok';
?>
--EXPECT--
ok
