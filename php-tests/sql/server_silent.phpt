--TEST--
A call gives up on a silent server, and one that was closed for being idle is opened again
--FILE--
<?php

require __DIR__ . '/../support/sql.php';

// Both servers at once, since each wait takes five seconds.
$settings = ['pgsql' => 'idle_session_timeout=500', 'mysql' => 'wait-timeout=1'];
$databases = array_map(fn ($kind) => new Database(SqlServer::own($kind, $settings[$kind])), Database::KINDS);
$call = '
    try { $scheduler->at("end", 1, 0); } catch (mexti\StoreException $e) { echo $e->getMessage(); }
    echo "\n";';
$clients = [];
foreach ($databases as $database) {
    $clients[] = $connected = process($database->url, "$call fgets(STDIN); $call fgets(STDIN); $call fgets(STDIN); $call");
    same('', $connected->line());
}
foreach ($databases as $index => $database) {
    // MySQL's own timeout is replaced by a longer one of the store's.
    $isMysql = $database->kind === 'mysql' && !str_contains($database->column('SELECT version()')[0], 'Maria');
    $isMysql && $database->column('KILL ' . $database->sessions()[0]);
    eventually(fn () => $database->sessions() === [] || pause(0.1));
}
foreach ($databases as $index => $database) {
    $clients[$index]->tell();
    same('', $clients[$index]->line());
    $database->server->signal(SIGSTOP);
    $clients[$index]->tell();
    $connecting[] = process($database->url, $call);
}
between(4, 20, timed(function () use ($clients, $connecting) {
    foreach ([...$clients, ...$connecting] as $client) {
        like('Cannot use the store *: the server did not answer in time', $client->line());
    }
}));
foreach ($databases as $index => $database) {
    $database->server->signal(SIGCONT);
    $clients[$index]->tell();
    same("\n[0]", $clients[$index]->result());
}
echo "ok\n";
?>
--EXPECT--
ok
