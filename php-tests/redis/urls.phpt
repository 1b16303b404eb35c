--TEST--
A URL may give a user, a password and a database, in the forms of other clients too
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

$socket = scratch('redis.sock');
$redis = new RedisServer(
    ...['--requirepass', 'p@ss/w', '--user', 'cron', 'on', '>s3cret', '~mexti:*', '+@all', '--unixsocket', $socket]
);
[$at, $password] = ["127.0.0.1:$redis->port", 'p%40ss%2Fw'];
$urls = [
    "redis://:$password@$at" => 0,
    " \tREDIS://cron:s3cret@LocalHost:$redis->port/3/\r\n" => 3,
    "redis://$password@$at/1" => 1,
    "redis://null:$password@$at/?database=2" => 2,
    "tcp://$at?password=p@ss/w&db=4" => 4,
    "redis://$at/6?auth=$password&dbindex=06" => 6,
    "redis://$at?username=cron&password=s3cret&DB=7" => 7,
    "redis://cron@$at?password=s3cret" => 0,
    "redis://$at?auth[]=cron&auth[]=s3cret" => 0,
    "valkey://cron:s3cret@$at?timeout=2&persistent=1&protocol=resp3&prefix=x" => 0,
    "redis:?host[$at]&auth=$password&dbindex=8" => 8,
    "unix://$socket?user=cron&pass=s3cret&db=5" => 5,
    "redis+unix://$socket?pass=p%40ss/w" => 0,
    "redis://$socket?password=$password" => 0,
    "redis://$password@$socket/9" => 9,
];
$name = "a b\r\nFLUSHALL '\"]] é";
foreach ($urls as $url => $database) {
    same(true, ($lock = Lock::redis($url, $name))->acquire());
    same([$url, '1'], [$url, $redis->cli('-a', 'p@ss/w', '-n', $database, 'EXISTS', "mexti:{{$name}}:lease")]);
    $lock->release();
}

// What stands alone before the @ may be a user of a server that asks for no password.
same(true, Lock::redis('redis://default@127.0.0.1:' . (new RedisServer())->port, 'a')->acquire());

// Nothing connects before it is used.
$places = [
    '  REDIS://Host:6379/  ' => 'host:6379',
    'tls://:secret@[::1]' => '[::1]:6379',
    'rediss+sentinel://:secret@a,b:26380/mymaster/2' => 'a:26379,b:26380/mymaster',
    'redis:?host[a]&host[b]&redis_sentinel=mymaster' => 'a:26379,b:26379/mymaster',
    'redis+cluster://a:7000, b:7000' => 'a:7000,b:7000',
];
foreach ($places as $url => $place) {
    like("*\"a\" in Redis at $place\n*", print_r(Lock::redis($url, 'a'), true));
}

echo 'ok';
?>
--EXPECT--
ok
