--TEST--
through() and complete() say why they can't be used, and a store in memory takes any PDO
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;
use mexti\StoreException;
use mexti\Timer;

require __DIR__ . '/../support/sql.php';

$sqlite = new PDO('sqlite::memory:');
$run = new Run('end', 1, null, new DateTimeImmutable());
foreach (['sqlite:' . scratch('tasks.db') => 'SQLite', (new RedisServer())->url => 'Redis'] as $store => $name) {
    throws(ValueError::class, "*through()*PostgreSQL or MySQL*$name*", fn () => (new Scheduler($store))->through($sqlite));
}
same(false, file_exists(scratch('tasks.db')));

$databases = array_map(fn ($kind) => new Database($kind), Database::KINDS);
foreach ($databases as $index => $database) {
    begin_on($database->kind);
    [$scheduler, $db, $other] = [new Scheduler($database->url), $database->pdo(), $databases[1 - $index]];
    throws(TypeError::class, '*must be of type PDO, stdClass given', fn () => $scheduler->through(new stdClass()));
    throws(ValueError::class, "*(\$db) must have the driver $database->kind*not sqlite", fn () => $scheduler->through($sqlite));
    throws(ValueError::class, "*must have the driver $database->kind*not $other->kind", fn () => $scheduler->through($other->pdo()));
    throws(Error::class, '*complete()*through()*', fn () => $scheduler->complete($run));

    $through = $scheduler->through($db);
    foreach (['task' => ['a', 'time'], 'cron' => ['a', '@daily', 'time'], 'onFinish' => ['time'], 'start' => [], 'stop' => [], 'run' => [], 'reserve' => ['a']] as $method => $arguments) {
        throws(Error::class, "*worker*through()*", fn () => $through->$method(...$arguments));
    }
    throws(Error::class, '*constructed already', fn () => $through->__construct($database->url));

    // It makes no table, which on MySQL would commit the transaction.
    $db->beginTransaction();
    throws(StoreException::class, "*mexti schema $database->kind*", fn () => $through->at('end', 1, 0));
    same(true, $db->inTransaction());
    $db->rollBack();
    same([], $database->tables());

    with_tables($database);
    $through->through($database->pdo())->at('end', 1, 100);
    same([100, false], [due($through, 1), $through->complete($run)]);
    $scheduler->cron('report', '@daily', 'time');
    throws(ValueError::class, '*must not be a cron task*', fn () => $through->at('report', 1, 0));
}

begin_on('memory');
$scheduler = frozen();
$scheduler->task('end', fn (Run $run) => note($run->id, $scheduler->through($sqlite)->complete($run)));
$sqlite->beginTransaction();
$scheduler->through($sqlite)->at('end', 7, Timer::now() + 10);
$sqlite->rollBack();
Timer::advance(10_000);
same([[[7, true]], 1], [notes(), total($scheduler, 'end')]);
echo "ok\n";
?>
--EXPECT--
ok
