--TEST--
TLS trusts what PHP and redis-cli trust, and says what to do about the rest
--FILE--
<?php

use mexti\{Lock, LockException};

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';
require __DIR__ . '/../support/certificates.php';

certificate('ca', 'ca');
certificate('self', 'localhost');
certificate('address', '127.0.0.1');
certificate('signed', 'redis', '-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1,DNS:redis.test');
openssl('req -new -key self.key -subj /CN=localhost -out v1.csr');
openssl('x509 -req -in v1.csr -CA ca.pem -CAkey ca.key -days 2 -out v1.pem');
copy(scratch('self.key'), scratch('v1.key'));
foreach (['self', 'address', 'signed', 'v1'] as $name) {
    $servers[$name] = new RedisServer(...tls_options($ports[$name] = RedisServer::freePort(), $name));
}
chdir(scratch(''));

$accepted = [
    "rediss://localhost:$ports[self]?ssl[cafile]=self.pem",
    "tls://127.0.0.1:$ports[address]?ssl%5Bcafile%5D=address.pem",
    "rediss://localhost:$ports[v1]?ssl[cafile]=ca.pem",
    "rediss://127.0.0.1:$ports[signed]?ssl[cafile]=ca.pem",
    "redis://127.0.0.1:$ports[signed]?scheme=tls&ssl[cafile]=signed.pem",
    "rediss://localhost:$ports[signed]?ssl[cafile]=ca.pem&ssl[peer_name]=redis.test",
    "rediss://localhost:$ports[signed]?ssl[cafile]=ca.pem&ssl[verify_peer_name]=false",
    "rediss://127.0.0.1:$ports[self]?ssl[verify_peer]=0",
];
foreach ($accepted as $name => $url) {
    same(true, Lock::redis($url, "$name")->acquire());
}
$refused = [
    "redis://localhost:$ports[self]" => '*; if it expects TLS, begin the URL with rediss',
    "rediss://localhost:$ports[self]" => 'invalid peer certificate: self*signed certificate; ssl[cafile] names*',
    "rediss://localhost:$ports[v1]?ssl[cafile]=address.pem" => 'invalid peer certificate: *',
    "rediss://127.0.0.1:$ports[address]?ssl[cafile]=ca.pem" => 'invalid peer certificate: *',
    "rediss://127.0.0.1:$ports[self]?ssl[cafile]=self.pem" => '*IP address mismatch; ssl[peer_name] gives*',
    "rediss://localhost:$ports[signed]?ssl[cafile]=ca.pem" => '*ostname mismatch; ssl[peer_name] gives*',
    "rediss://localhost:$ports[self]?ssl[verify_peer_name]=0" => 'invalid peer certificate: *',
    "rediss://localhost:$ports[self]?ssl[cafile]=none.pem" => "ssl[cafile] /*/none.pem can't be used: No such file*",
    "rediss://localhost:$ports[self]?ssl[cafile]=v1.csr" => "ssl[cafile] /*/v1.csr can't be used: no certificate*",
];
foreach ($refused as $url => $cause) {
    throws(LockException::class, "Cannot use the lock \"a\" in Redis at *: $cause", Lock::redis($url, 'a')->acquire(...));
}

// By default, openssl.cafile and the system's, among which some files are broken.
mkdir('system');
copy('ca.pem', 'system/' . exec('openssl x509 -hash -noout -in ca.pem') . '.0');
symlink('gone', 'system/12345678.0');
file_put_contents('system/junk.pem', "-----BEGIN CERTIFICATE-----\njunk");
$code = "echo Lock::redis('rediss://127.0.0.1:$ports[signed]', 'a')->acquire();";
if (extension_loaded('openssl')) {
    same('1[0]', Script::start($code, ['openssl.cafile=' . scratch('ca.pem')])->result());
}
same('1[0]', Script::start($code, [], ['SSL_CERT_FILE' => scratch('ca.pem')])->result());
same('1[0]', Script::start($code, [], ['SSL_CERT_DIR' => scratch('system'), 'SSL_CERT_FILE' => scratch('gone')])->result());

echo 'ok';
?>
--EXPECT--
ok
