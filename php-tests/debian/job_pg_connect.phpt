--TEST--
pg_connect() and pg_pconnect() never give a task its parent's connection
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/Database.php';

$postgres = new Database('pgsql');
$address = "host=127.0.0.1 port=$postgres->port dbname=$postgres->name user=test";
same('[true,false,false][true,false,false][true,false,false][true,false,false]true[0]', Script::start("\$address = '$address';" . <<<'PHP'
    $session = fn ($db) => pg_fetch_result(pg_query($db, 'SELECT pg_backend_pid()'), 0, 0);
    [$plain, $persistent] = [pg_connect($address), pg_pconnect($address)];
    $parents = [$session($plain), $session($persistent)];
    foreach (['pg_connect', 'pg_pconnect'] as $connect) {
        foreach ([true, false] as $inheritSockets) {
            (new Job(function () use ($connect, $address, $session, $parents) {
                [$first, $second] = [$connect($address), $connect($address)];
                // The limit on connections still holds.
                $other = pg_connect("$address application_name=b");
                $third = @pg_connect("$address application_name=c");
                echo json_encode([$other && $session($first) === $session($second), in_array($session($first), $parents), $third]);
            }, inheritSockets: $inheritSockets))->run();
        }
    }
    echo json_encode($parents === [$session($plain), $session($persistent)]);
    PHP, ['extension=pgsql', 'pgsql.max_links=2'])->result());

echo 'ok';
?>
--EXPECT--
ok
