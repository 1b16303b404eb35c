--TEST--
A server that asks for a client certificate gets one
--FILE--
<?php

use mexti\{Job, JobStatus, Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';
require __DIR__ . '/../support/certificates.php';

certificate('ca', 'ca');
certificate('server', 'localhost');
certificate('client', 'client', '-CA ca.pem -CAkey ca.key');
openssl('pkey -in client.key -aes128 -passout pass:hunter2 -out locked.key');
$redis = new RedisServer(...tls_options($port = RedisServer::freePort(), 'server', 'ca'));
chdir(scratch(''));
file_put_contents('both.pem', file_get_contents('client.pem') . file_get_contents('client.key'));
$lock = fn ($options, $ttl = 30) => Lock::redis("rediss://localhost:$port?ssl[cafile]=server.pem&$options", $options ?: 'a', $ttl);

same(true, $lock('ssl[local_cert]=both.pem')->acquire());
same(true, $lock('ssl[local_cert]=client.pem&ssl[local_pk]=locked.key&ssl[passphrase]=hunter2')->acquire());
$causes = [
    '' => 'the server asks for a client certificate; give ssl[local_cert] and ssl[local_pk]',
    'ssl[local_cert]=server.pem&ssl[local_pk]=server.key' => 'the server refused the TLS connection: *unknown ca',
    'ssl[local_cert]=client.pem&ssl[local_pk]=server.key' => "ssl[local_pk] * can't be used: key values mismatch",
    'ssl[local_cert]=client.pem&ssl[local_pk]=locked.key' => "ssl[local_pk] /*/locked.key can't be used: *",
    'ssl[local_cert]=none.pem' => "ssl[local_cert] /*/none.pem can't be used: No such file*",
];
foreach ($causes as $options => $cause) {
    throws(LockException::class, "*localhost:$port: $cause", $lock($options)->acquire(...));
}

// The paths stay what they were, and renewals use them too.
$job = new Job(fn () => pause(2.5), $lock('ssl[local_cert]=client.pem&ssl[local_pk]=client.key', 2));
chdir('/');
same(JobStatus::Completed, $job->run()->status);

echo 'ok';
?>
--EXPECT--
ok
