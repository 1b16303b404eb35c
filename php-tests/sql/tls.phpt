--TEST--
TLS is used and checked as the URL says
--FILE--
<?php

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/sql.php';
require __DIR__ . '/../support/certificates.php';

certificate('authority', 'Authority');
certificate('stranger', 'Stranger');
$signed = '-CA authority.pem -CAkey authority.key -addext basicConstraints=CA:FALSE';
certificate('server', 'localhost', "$signed -addext subjectAltName=DNS:localhost");
certificate('client', 'certified', $signed);
openssl('pkey -in client.key -aes256 -passout pass:hunter2 -out locked.key');
posix_geteuid() || chown(scratch('server.key'), 'nobody');
chdir(scratch(''));
[$authority, $certificate, $key] = array_map('scratch', ['authority.pem', 'server.pem', 'server.key']);
file_put_contents($rules = scratch('hba.conf'), "hostssl all certified all cert\nhostssl all secure all scram-sha-256\nhost all test all trust\n");

foreach (Database::KINDS as $kind) {
    $plain = (new Database(SqlServer::shared($kind)))->url;
    // MySQL makes itself a certificate.
    getenv('SQL_SERVERS') === 'conda' && $kind === 'mysql'
        || throws(StoreException::class, '*does not support TLS', fn () => (new Scheduler("$plain?sslmode=require"))->status());
    same([], (new Scheduler("$plain?sslmode=prefer"))->status());
}

on_own_servers(function (Database $database, SqlServer $server) {
    with_tables($database);
    array_map($database->column(...), $server->kind === 'pgsql'
        ? ["CREATE USER secure SUPERUSER PASSWORD 'hunter2'", 'CREATE USER certified SUPERUSER']
        : ["CREATE USER secure IDENTIFIED BY 'hunter2' REQUIRE SSL", 'CREATE USER certified REQUIRE X509', 'GRANT ALL ON *.* TO secure, certified']);
    $url = fn ($options, $host = 'localhost', $user = 'secure:hunter2') => "$server->kind://$user@$host:$server->port/$database->name?$options";
    $works = fn (...$parts) => same(true, (new Scheduler($url(...$parts)))->add('end', uniqid(), 2e9));
    $fails = fn ($cause, ...$parts) => throws(StoreException::class, $cause, fn () => (new Scheduler($url(...$parts)))->status());

    $works('sslmode=prefer');
    $works('sslmode=require', '127.0.0.1');
    $works('sslmode=verify-ca&sslrootcert=authority.pem', '127.0.0.1');
    $works('ssl-mode=VERIFY_IDENTITY&ssl-ca=authority.pem');
    $server->kind === 'pgsql' && $works('channel_binding=require');
    $fails($server->kind === 'pgsql' ? '*no encryption*' : '*Access denied*', 'sslmode=disable');
    $fails('*certificate is not trusted: *certificate*', 'sslmode=verify-full&sslrootcert=stranger.pem');
    $fails('*certificate is not trusted: IP address mismatch*', 'sslmode=verify-full&sslrootcert=authority.pem', '127.0.0.1');
    $fails('*certificate is not trusted*', 'sslmode=verify-full');
    $fails("*sslrootcert */none.pem can't be used: No such file or directory", 'sslrootcert=none.pem');

    $works('sslcert=client.pem&sslkey=client.key', user: 'certified');
    $works('sslcert=client.pem&sslkey=locked.key&sslpassword=hunter2', user: 'certified');
    $fails("*sslkey */locked.key can't be used: *sslpassword*", 'sslcert=client.pem&sslkey=locked.key', user: 'certified');
    $fails($server->kind === 'pgsql' ? '*client certificate*' : '*Access denied*', 'sslmode=require', user: 'certified');

    // The worker's threads are in OpenSSL while it forks, and its children use that too.
    $store = $url('sslmode=verify-full&sslrootcert=' . scratch('authority.pem'));
    (new Scheduler($store))->atMany('first', array_fill(1, 8, [0, str_repeat('x', 100_000)]));
    $worker = worker($store, '$scheduler
        ->task("first", fn (Run $run) => $scheduler->at("second", $run->id, 0, $run->payload), [0, 0], concurrency: 2)
        ->task("second", fn (Run $run) => note($run->id, strlen($run->payload)), fork: false)', lease: 3);
    eventually(fn () => count(array_unique(array_column(notes(), 0))) === 8, 60);
    same([100_000], array_unique(array_column(notes(), 1)));
    $worker->signal(SIGTERM);
    like("*returned\n[0]", $worker->result());
}, [
    'pgsql' => ['ssl=on', "ssl_ca_file=$authority", "ssl_cert_file=$certificate", "ssl_key_file=$key", "hba_file=$rules"],
    'mysql' => ["ssl-ca=$authority", "ssl-cert=$certificate", "ssl-key=$key"],
]);
echo "ok\n";
?>
--EXPECT--
ok
