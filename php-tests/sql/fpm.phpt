--TEST--
A php-fpm worker keeps its connection between requests, and a request that dies leaves no entry
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';
require __DIR__ . '/../support/Fpm.php';

load_drivers_in_other_processes();
$fpm = new Fpm();
file_put_contents($script = scratch('request.php'), <<<'PHP'
    <?php
    $scheduler = new mexti\Scheduler($_GET['url']);
    if (isset($_GET['dsn'])) {
        $db = new PDO($_GET['dsn'], options: [PDO::ATTR_PERSISTENT => true]);
        $db->beginTransaction();
        $scheduler = $scheduler->through($db);
    }
    $scheduler->at('end', $_GET['id'], 100);
    $_GET['id'] === 'dies' && trigger_error('It dies', E_USER_ERROR);
    isset($db) && $db->commit();
    echo 'done';
    PHP);

on_own_servers(function (Database $database, SqlServer $server) use ($fpm, $script) {
    $request = fn ($id, $query = []) => $fpm->request($script, ['url' => $database->url, 'id' => $id] + $query);
    same('done', $request(1));
    $sessions = eventually(fn () => count($sessions = $database->sessions()) === 1 ? $sessions : null);
    same(['done', 'done'], [$request(2), $request(3)]);
    eventually(fn () => $database->sessions() === $sessions);

    $server->kill();
    $server->start();
    same('done', $request(4));

    like('*It dies*', $request('dies', ['dsn' => $database->dsn]));
    same('done', $request(5, ['dsn' => $database->dsn]));
    same([1, 2, 3, 4, 5], array_column(iterator_to_array((new Scheduler($database->url))->entries('end'), false), 'id'));
});
echo "ok\n";
?>
--EXPECT--
ok
