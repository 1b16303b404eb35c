--TEST--
The reference's commands back up a store that is being written to, and restore it under a worker
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

preg_match_all('/^sqlite3 .*/m', file_get_contents(__DIR__ . '/../../docs/reference/sql.md'), $commands);
[$backUp, $restore] = $commands[0];
$shell = fn ($command) => (new Script(['sh', '-c', 'cd ' . escapeshellarg(scratch('')) . " && $command"]))->result();

$scheduler = new Scheduler($store = 'sqlite:' . scratch('tasks.db'));
$scheduler->pause('kept');
$scheduler->atMany('kept', array_fill_keys(range(1, 3000), 1));
$writer = process($store, 'for ($id = 0; true; $id++) { $scheduler->at("busy", $id, 4e9); $id || print "writing\n"; }');
same('writing', $writer->line());
same('[0]', $shell($backUp));
$writer->kill();

$scheduler->forget('kept');
$worker = worker($store, '$scheduler->task("kept", fn () => null, fork: false)');
same('[0]', $shell($restore));
same([3000, 0, 0], counts($scheduler, 'kept'));
$scheduler->resume('kept');
eventually(fn () => total($scheduler, 'kept') === 3000);
same("ok\nwal\n[0]", $shell('sqlite3 tasks.db "PRAGMA integrity_check" "PRAGMA journal_mode"'));

echo 'ok';
?>
--EXPECT--
ok
