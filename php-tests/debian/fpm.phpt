--TEST--
Under php-fpm, a thousand requests see nothing of each other, and the worker's memory stays flat
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/Fpm.php';

$fpm = new Fpm();
$lock = scratch('lock');
[, $script] = Script::command(<<<PHP
    echo json_encode([
        getmypid(), Timer::stats(), Timer::after(0, 'time'), abs(Timer::now() - time()) < 60,
        ini_get('mexti.max_timers'), Lock::file('$lock')->acquire(), count(scandir('/proc/self/fd')),
    ]), "\\n";
    Timer::freeze(new DateTime('2001-01-01'));
    Timer::stream();
    Timer::onError(fn () => null);
    ini_set('mexti.max_timers', '5000');
    \$heap = new MinHeap();
    for (\$i = 0; \$i < 1000; \$i++) {
        \$heap->insert(new KeyNode(\$i, \$heap));
        Timer::tick(1000, 'max', \$heap);
    }
    Timer::cron('@daily', 'is_object');
    \$compared = heap_of(new Node(1));
    \$end = [fn () => null, fn () => exit, fn () => trigger_error('end', E_USER_ERROR)][mt_rand(0, 2)];
    Node::\$hook = \$end;
    Timer::after(0, fn () => \$compared->insert(new Node(2)));
    Timer::dispatch();
    PHP);

$seen = fn () => strtok($fpm->request($script), "\n");
$first = $seen();
like('[*,{"initialized":true,"num":0,"round":0},1,true,"10000000",true,*]', $first);
for ($i = 1; $i < 1000; $i++) {
    same($first, $seen());
    $i === 100 && $early = resident_mib(json_decode($first)[0]);
}
between(-INF, 1, resident_mib(json_decode($first)[0]) - $early);

[, $script] = Script::command(<<<'PHP'
    echo throws(Error::class, '*', fn () => Deadline::set(1))->getMessage(), '; ';
    echo throws(Error::class, '*', fn () => new Job('time'))->getMessage();
    PHP);
same(
    'Deadline works only in the CLI, not under fpm-fcgi; Job works only in the CLI, not under fpm-fcgi',
    $fpm->request($script)
);

echo 'ok';
?>
--EXPECT--
ok
