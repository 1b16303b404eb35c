--TEST--
A URL may give a user, a password and a database, over TCP, TLS or a Unix socket
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$openssl = fn ($arguments) => exec('cd ' . scratch('') . " && openssl $arguments 2>&1");
$key = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2';
$openssl("req -x509 $key -keyout ca.key -out ca.pem -subj /CN=ca");
$openssl("req -x509 $key -keyout tls.key -out tls.pem -subj /CN=redis -CA ca.pem -CAkey ca.key"
    . ' -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE');
$openssl("req -x509 $key -keyout other.key -out other.pem -subj /CN=other");

[$tls, $socket] = [RedisServer::freePort(), scratch('redis.sock')];
$redis = new RedisServer(
    ...['--requirepass', 'p@ss/w', '--user', 'cron', 'on', '>s3cret', '~mexti:*', '+@all', '--unixsocket', $socket],
    ...['--tls-port', $tls, '--tls-cert-file', 'tls.pem', '--tls-key-file', 'tls.key', '--tls-auth-clients', 'no']
);
$urls = [
    "redis://:p%40ss%2Fw@127.0.0.1:$redis->port" => 0,
    " \tREDIS://cron:s3cret@127.0.0.1:$redis->port/3/\r\n" => 3,
    "unix://$socket?user=cron&pass=s3cret&db=5" => 5,
    "redis+unix://$socket?pass=p%40ss/w" => 0,
];
$name = "a b\r\nFLUSHALL '\"]] é";
foreach ($urls as $url => $database) {
    same(true, ($lock = Lock::redis($url, $name))->acquire());
    same('1', $redis->cli('-a', 'p@ss/w', '-n', "$database", 'EXISTS', "mexti:{{$name}}:lease"));
    $lock->release();
}

$overTls = fn ($authority) => Script::start(
    "try { echo Lock::redis('rediss://cron:s3cret@127.0.0.1:$tls', 'a')->acquire(); } catch (Exception \$e) { echo \$e->getMessage(); }",
    [],
    ['SSL_CERT_FILE' => scratch($authority), 'SSL_CERT_DIR' => '']
)->result();
same('1[0]', $overTls('ca.pem'));
like('Cannot use the lock "a" in Redis at 127.0.0.1:*invalid peer certificate*', $overTls('other.pem'));

echo 'ok';
?>
--EXPECT--
ok
