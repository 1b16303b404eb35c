--TEST--
A server that is read-only, full, restarted or silent is an outage, which a worker outlasts
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/sql.php';

on_own_servers(function (Database $database, SqlServer $server) {
    [$isPostgres, $user] = [$server->kind === 'pgsql', $database->addUser()];
    // Read-only mode and limits don't hold for a user with all rights.
    $database->column($isPostgres ? "GRANT ALL ON SCHEMA public TO $user" : "GRANT ALL ON $database->name.* TO $user");
    $scheduler = new Scheduler($url = $database->urlFor($user));
    $worker = worker($url, '$scheduler->task("end", fn (Run $run) => note($run->id), fork: false)', lease: 1);
    $isBack = function ($id) use ($scheduler) {
        $scheduler->at('end', $id, 0);
        eventually(fn () => in_array($id, notes()) && counts($scheduler, 'end') === [0, 0, 0]);
    };
    $endSessions = fn () => array_map(function ($id) use ($database, $isPostgres) {
        try {
            $database->column($isPostgres ? "SELECT pg_terminate_backend($id, 5000)" : "KILL $id");
        } catch (PDOException) {
            // It has ended by itself.
        }
    }, $database->sessions());
    $isBack('at first');

    $endSessions();
    $isBack('after being thrown out');

    $server->kill();
    throws(StoreException::class, "Cannot use the store $server->kind://127.0.0.1:$server->port/*: Connection refused", fn () => due($scheduler, 1));
    $server->start();
    $isBack('after a restart');

    $scheduler->at('end', 'far', 2e9);
    $database->column($isPostgres ? "ALTER USER $user SET default_transaction_read_only = on" : 'SET GLOBAL read_only = 1');
    $endSessions();
    throws(StoreException::class, '*read-only*', fn () => $scheduler->at('end', 1, 0));
    same(2_000_000_000, due($scheduler, 'far'));
    pause(0.7);
    $database->column($isPostgres ? "ALTER USER $user RESET ALL" : 'SET GLOBAL read_only = 0');
    eventually(function () use ($scheduler) {
        // On PostgreSQL the connection that has read is still read-only, and is then given up.
        try {
            return $scheduler->cancel('end', 'far');
        } catch (StoreException) {
        }
    });
    $isBack('after read-only');

    $admin = $database->pdo();
    $worker->signal(SIGSTOP);
    $admin->exec("ALTER USER $user " . ($isPostgres ? 'CONNECTION LIMIT 1' : 'WITH MAX_USER_CONNECTIONS 1'));
    unset($admin);
    $endSessions();
    $occupant = eventually(function () use ($database, $user) {
        try {
            return new PDO(str_replace('user=test', "user=$user;password=hunter2", $database->dsn));
        } catch (PDOException) {
        }
    });
    $worker->signal(SIGCONT);
    throws(StoreException::class, '*connections*', fn () => due($scheduler, 1));
    pause(0.7);
    $database->column("ALTER USER $user " . ($isPostgres ? 'CONNECTION LIMIT -1' : 'WITH MAX_USER_CONNECTIONS 0'));
    $isBack('after too many');

    $worker->signal(SIGTERM);
    like("mexti: *returned\n[0]", $log = $worker->result());
    same(false, str_contains($log, 'hunter2'));
});
echo "ok\n";
?>
--EXPECT--
ok
