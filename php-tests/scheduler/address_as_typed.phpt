--TEST--
A path is read as people type it, and a relative one stays where it was
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

chdir(scratch(''));
$scheduler = new Scheduler('sqlite:my tasks.db');
chdir('/');
$scheduler->at('a', 1, 5);
$path = scratch('my tasks.db');
foreach (["sqlite:$path", "SQLite:$path", " sqlite: $path\r\n", "sqlite://$path"] as $store) {
    same(5, (new Scheduler($store))->dueAt('a', 1)->getTimestamp());
}
chdir(scratch(''));
(new Scheduler("sqlite::MEMORY:\n"))->at('a', 1, 5);
same(['my tasks.db', 'my tasks.db-shm', 'my tasks.db-wal'], glob('*'));

like('*open_basedir does not allow it[0]', Script::run(<<<PHP
    ini_set('open_basedir', '/nowhere');
    echo throws(mexti\StoreException::class, '*', fn () => new mexti\Scheduler('sqlite:$path'))->getMessage();
    PHP));

echo 'ok';
?>
--EXPECT--
ok
