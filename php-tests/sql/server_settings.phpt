--TEST--
The server's time zone, character set and defaults make no difference
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

on_own_servers(function (Database $database, SqlServer $server) {
    $database = new Database($server, $server->kind === 'pgsql' ? "ENCODING 'LATIN1' TEMPLATE template0" : 'CHARACTER SET latin1');
    $scheduler = new Scheduler($database->url);
    $ids = ['a', 'A', 'a ', '😀', "\xe4\0"];
    $scheduler->task("Zürich 😀\xff", fn (Run $run) => note(bin2hex($run->id), $run->payload === $run->id, microtime(true)), fork: false);
    $time = microtime(true) + 0.5;
    array_map(fn ($id) => $scheduler->at("Zürich 😀\xff", $id, $time, $id), $ids);
    between(time() + 50, time() + 110, due($scheduler, $scheduler->push('end', delay: 100)));
    $scheduler->task('fails', fn () => throw new RuntimeException('Größe 😀'), [])->onFinish(fn () => null)->at('fails', 1, 0);
    $scheduler->start();
    work_until(fn () => count(notes()) === count($ids) && total($scheduler, 'fails', 'Failed'));
    finish($scheduler);

    same([], array_diff(array_map('bin2hex', $ids), array_column(notes(), 0)));
    same([true], array_unique(array_column(notes(), 1)));
    between($time, $time + 20, min(array_column(notes(), 2)));
    like('*Größe 😀*', $scheduler->history('fails')[0]['reason']);
    same([0, 0, 1], counts($scheduler->through($database->pdo()), 'fails'));
}, [
    'pgsql' => ['timezone=Pacific/Chatham', 'default_transaction_isolation=serializable', 'bytea_output=escape', 'DateStyle=German'],
    'mysql' => [
        'default-time-zone=+12:45', 'character-set-server=gbk', 'transaction-isolation=SERIALIZABLE', 'autocommit=0',
        'sql-mode=ANSI,NO_BACKSLASH_ESCAPES', 'default-storage-engine=MyISAM', 'completion-type=CHAIN',
    ],
]);
echo "ok\n";
?>
--EXPECT--
ok
