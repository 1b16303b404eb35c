--TEST--
Behind a pooler, workers find entries by looking, and nothing is left in the pool's sessions
--FILE--
<?php

require __DIR__ . '/../support/sql.php';

$database = new Database('pgsql');
same(false, $database->port === $database->server->port);
$scheduler = with_tables($database);
$worker = worker($database->url, '$scheduler->task("end", fn (Run $run) => note($run->id), fork: false)', lease: 3000);
$through = $scheduler->through($database->pdo([PDO::ATTR_EMULATE_PREPARES => false]));
// Had it relied on notifications, each would wait for its round of ten seconds.
between(0, 20, timed(function () use ($scheduler, $through) {
    foreach (range(1, 10) as $id) {
        ($id % 2 ? $scheduler : $through)->at('end', $id, 0);
        eventually(fn () => in_array($id, notes()));
    }
}));
$worker->signal(SIGTERM);
same("returned\n[0]", $worker->result());

// An open transaction each, so that together they have all of the pool's sessions.
$pool = array_map(fn () => $database->pdo(), [0, ...$database->sessions()]);
foreach ($pool as $db) {
    $db->beginTransaction();
    same([0, 0, 0], $db->query("SELECT (SELECT count(*) FROM pg_prepared_statements), (SELECT count(*) FROM pg_listening_channels()),
        (SELECT count(*) FROM pg_settings WHERE source = 'session' AND name NOT IN ('application_name', 'client_encoding'))")->fetch(PDO::FETCH_NUM));
}
echo "ok\n";
?>
--EXPECT--
ok
