--TEST--
The manual's reused handler counts each visit
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/../support/manual.php';

extension_loaded('pdo') || dl('pdo');
extension_loaded('pdo_sqlite') || dl('pdo_sqlite');
$db = new PDO('sqlite:' . scratch('shop.db'));
$db->exec("PRAGMA journal_mode = WAL; CREATE TABLE pages (name, visits); INSERT INTO pages VALUES ('home', 0)");
$db = null;
$scheduler = new Scheduler('sqlite:' . scratch('tasks.db'));
$scheduler->atMany('count-visit', array_fill(1, 50, [0, 'home']));
$worker = new Script([PHP_BINARY, '-dextension=pdo', '-dextension=pdo_sqlite', php_file('worker.php', sample('modes.md', 'reuse: 1000'))]);
eventually(fn () => total($scheduler, 'count-visit') === 50);
$worker->signal(SIGTERM);
same(['[0]', 50], [$worker->result(), (new PDO('sqlite:' . scratch('shop.db')))->query('SELECT visits FROM pages')->fetchColumn()]);

echo 'ok';
?>
--EXPECT--
ok
