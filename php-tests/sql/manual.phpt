--TEST--
The manual's transactions work, with the rights that it lists
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';
require __DIR__ . '/../support/manual.php';

on_own_servers(function (Database $database, SqlServer $server) {
    $schema = (new Script([PHP_BINARY, REPOSITORY . '/bin/mexti', 'schema', $server->kind]))->result();
    $database->pdo()->exec(substr($schema, 0, -3) . 'CREATE TABLE orders (id INT, paid_until BIGINT, is_open BOOLEAN)');
    eventually(fn () => in_array('orders', $database->tables()));
    $database->column('INSERT INTO orders VALUES (7, 0, true)');
    $user = $database->addUser();
    $grants = sample('stores.md', $server->kind === 'pgsql' ? 'IN SCHEMA public' : 'ON shop.*');
    $database->pdo()->exec(strtr($grants, ['shop.*' => "$database->name.*", 'TO shop' => "TO $user"]));
    $dsn = str_replace('user=test', "user=$user;password=hunter2", $database->dsn);

    [$scheduler, $db, $id, $paidUntil] = [new Scheduler($url = $database->urlFor($user)), new PDO($dsn), 7, time()];
    eval(sample('stores.md', '->at(\'end-order\', $id, $paidUntil)'));
    $worker = process($url, with_pdo($database) . "const DSN = '$dsn';
        \$scheduler->cron('tick', '* * * * * *', fn () => throw new Exception(), catchUp: CatchUp::All)->onFinish(fn () => null);
        \$scheduler->task('slow', fn () => sleep(60), maxRunning: 1, perSecond: 10);" . sample('stores.md', '->complete($run)'));
    eventually(fn () => total($scheduler, 'end-order') === 1 && total($scheduler, 'tick', 'Failed') > 0);
    same([[$paidUntil], []], [$database->column('SELECT paid_until FROM orders'), $database->column('SELECT id FROM orders WHERE is_open')]);

    $scheduler->push('slow');
    eventually(fn () => $scheduler->kill('slow') === 1);
    eventually(fn () => $scheduler->history('slow'));
    [$scheduler->pause('slow'), $scheduler->retryFailed('slow'), $scheduler->clear('slow'), $scheduler->forget('slow')];
    $worker->signal(SIGTERM);
    same('[0]', $worker->result());
});
echo "ok\n";
?>
--EXPECT--
ok
