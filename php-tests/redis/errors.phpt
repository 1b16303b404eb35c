--TEST--
A server that can't be used is an exception that names the cause, and never the password
--FILE--
<?php

use mexti\{Job, JobStatus, Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

ini_set('zend.exception_string_param_max_len', '1000');
$redis = new RedisServer('--requirepass', 'right');
$silent = stream_socket_server('tcp://127.0.0.1:0');
$secret = fn ($text) => str_contains($text, 'hunter2') && fail("the password is in $text");
$shown = fn (Throwable $e) => $secret($e . print_r(array_column($e->getTrace(), 'args')[0] ?? '', true));

$causes = [
    'redis://:hunter2@127.0.0.1:' . RedisServer::freePort() => '*Connection refused*',
    'redis://:hunter2@127.0.0.1:' . RedisServer::portOf($silent) => 'the server did not answer in time',
    'redis://127.0.0.1:' . RedisServer::portOf($silent) => 'the server did not answer in time',
    'rediss://:hunter2@127.0.0.1:' . RedisServer::portOf($silent) => 'the server did not answer in time',
    "redis://:hunter2@127.0.0.1:$redis->port" => '*invalid username-password pair*',
    "redis://:hunter2@127.0.0.1:$redis->port?protocol=resp3" => '*password*',
    $redis->url => '*Authentication required*',
    'unix://' . scratch('none.sock') . '?pass=hunter2' => '*No such file*',
];
foreach ($causes as $url => $cause) {
    $lock = Lock::redis($url, 'a');
    $seconds = timed(fn () => $shown(throws(LockException::class, "Cannot use the lock \"a\" in Redis at *: $cause", fn () => $lock->acquire(60))));
    between(0, 30, $seconds);
    $secret(print_r($job = new Job(fn () => print('ran'), $lock), true) . print_r($lock, true));
}
same(JobStatus::Failed, ($result = $job->run())->status);
like('Cannot use the lock*No such file*', $result->reason);

$malformed = [
    'hunter2' => 'its scheme, host or port is not valid*',
    'http://:hunter2@127.0.0.1' => 'its scheme*',
    'redis://:hunter2@127.0.0.1:99999' => 'its scheme*',
    'redis://:hunter2/x@127.0.0.1' => '*percent-encoded',
    'redis://localhost:12#hunter2@127.0.0.1' => 'a /, ? or # in its password must be percent-encoded',
    'redis://:hunter2@127.0.0.1/one' => 'invalid database number',
    'redis://:hunter2@127.0.0.1/1?database=2' => 'it has two different database numbers',
];
foreach ($malformed as $url => $cause) {
    $shown(throws(ValueError::class, "mexti\Lock::redis(): Argument #1 (\$url) must be a redis://*: $cause", fn () => Lock::redis($url, 'a')));
}
$url = 'redis://:hunter2@127.0.0.1';
$shown(throws(ValueError::class, '*($name) must have 1 to 1024 bytes', fn () => Lock::redis($url, '')));
$shown(throws(ValueError::class, '*($ttl) must be at least 0.1', fn () => Lock::redis($url, 'a', 0)));
$shown(throws(TypeError::class, '*($ttl) must be of type float*', fn () => Lock::redis($url, 'a', [])));
$shown(throws(ArgumentCountError::class, '*expects at least 2 arguments, 1 given', fn () => Lock::redis($url)));

echo 'ok';
?>
--EXPECT--
ok
