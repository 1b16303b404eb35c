--TEST--
Sentinels may have a password of their own and speak TLS, and a wrong URL says what is wrong
--FILE--
<?php

use mexti\{Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/SentinelServers.php';
require __DIR__ . '/../support/certificates.php';

$redis = new RedisServer('--requirepass', 'secret');
$open = '127.0.0.1:' . SentinelServers::watch($redis->port, 'sentinel auth-pass main secret')->port;
$closed = '127.0.0.1:' . SentinelServers::watch($redis->port, 'sentinel auth-pass main secret', 'requirepass watch')->port;
$down = '127.0.0.1:' . RedisServer::freePort();
$urls = [
    "redis+sentinel://:secret@$down,$open/main/2",
    "redis://secret@$open/2?redis_sentinel=main",
    "redis+sentinel://:secret@$closed/main?sentinel_password=watch&db=2",
];
foreach ($urls as $name => $url) {
    same(true, Lock::redis($url, "$name")->acquire());
    same('1', $redis->cli('-a', 'secret', '-n', 2, 'EXISTS', "mexti:{{$name}}:lease"));
}

$isSentinel = 'the server is a sentinel; write redis+sentinel://host:port/master-name';
$causes = [
    "redis://$open" => $isSentinel,
    "redis://$open/2" => $isSentinel,
    "redis://:secret@$open" => $isSentinel,
    "redis+sentinel://$open/other" => 'the sentinels know no master named "other"',
    "redis+sentinel://$closed,$down/main" => 'the sentinels ask for a password: add sentinel_password=',
    "redis+sentinel://$closed/main?sentinel_password=no" => "at the sentinel $closed, invalid username-password pair*",
    "redis+sentinel://:no@$open/main" => 'invalid username-password pair*',
    "redis+sentinel://127.0.0.1:$redis->port/main?sentinel_password=secret" => '* is not a sentinel',
];
foreach ($causes as $url => $cause) {
    throws(LockException::class, "*: $cause", Lock::redis($url, 'a')->acquire(...));
}

certificate('server', '127.0.0.1');
$secure = new RedisServer(...tls_options($port = RedisServer::freePort(), 'server'));
$lines = ['tls-cert-file server.pem', 'tls-key-file server.key', 'tls-ca-cert-file server.pem', 'tls-auth-clients no'];
SentinelServers::watch($port, 'tls-replication yes', 'tls-port ' . $at = RedisServer::freePort(), ...$lines);
same(true, Lock::redis("rediss+sentinel://127.0.0.1:$at/main?ssl[cafile]=" . scratch('server.pem'), 'a')->acquire());
same('1', $secure->cli('EXISTS', 'mexti:{a}:lease'));

echo 'ok';
?>
--EXPECT--
ok
