--TEST--
The server answers only to its own names, or else to its password
--FILE--
<?php

require __DIR__ . '/dashboard.php';

$file = app_file('sqlite:' . scratch('app.db'), '$s->task("mail", fn () => null)');
$server = new Server(['serve', $file, '--read-only'], listen: '0');
like('http://127.0.0.1:*', $server->url);
foreach (['localhost:9', 'LOCALHOST', 'a.localhost', '127.0.0.2:80', '[::1]:8377', gethostname()] as $host) {
    same([$host, 200], [$host, $server->get('/', ['Host' => $host])[0]]);
}
foreach (['evil.test', 'localhost.evil.test', '127.0.0.1.evil.test', 'evillocalhost', ''] as $host) {
    [$status, , $body] = $server->get('/', ['Host' => $host, 'X-Forwarded-Host' => 'localhost']);
    same([403, "This server answers only to its own host names, unless MEXTI_PASSWORD is set.\n"], [$status, $body]);
}
same(403, http('POST', "$server->url/pause?task=mail", OWN_PAGE)[0]);
[, $headers, $body] = http('HEAD', "$server->url/healthz");
same(['3', ''], [$headers['content-length'], $body]);
// Looking makes no store.
same(false, file_exists(scratch('app.db')));

$mexti = fn (...$arguments) => (new Script([...Server::COMMAND, ...$arguments], ['MEXTI_PASSWORD' => ' ']))->result();
foreach (['serve', 'run'] as $action) {
    like("error: other hosts could reach 0.0.0.0:0, so MEXTI_PASSWORD must hold a password\n[2]", $mexti($action, $file, '--listen', '0.0.0.0:0'));
    like("mexti: Cannot listen on 127.0.0.1:*: Address already in use*[1]", $mexti($action, $file, '--listen', substr($server->url, 7)));
}
foreach ([':8377', 'localhost', 'http://localhost:8377', '70000'] as $address) {
    like('error: --listen takes a host and a port*[2]', $mexti('serve', $file, '--listen', $address));
}
same(0, $server->stop());

$server = new Server(['serve', $file], ['MEXTI_PASSWORD' => "pä:ss\n"]);
$as = fn ($both) => ['Authorization' => 'basic ' . base64_encode($both), 'Host' => 'shop.test'];
foreach ([[], $as('me:wrong'), $as('pä:ss'), $as('me:'), $as('me:pä:ss2'), ['Authorization' => 'Basic !']] as $headers) {
    foreach (['/', '/metrics', '/style', '/healthz/../metrics'] as $path) {
        [$status, $answer] = $server->get($path, $headers);
        same([401, 'Basic realm="mexti", charset="UTF-8"'], [$status, $answer['www-authenticate']]);
    }
    same(401, http('POST', "$server->url/pause?task=mail", $headers + OWN_PAGE)[0]);
    same(200, $server->get('/healthz', $headers)[0]);
}
same(403, http('POST', "$server->url/pause?task=mail", $as(':pä:ss') + ['Origin' => 'http://evil.test'])[0]);
same(false, file_exists(scratch('app.db')));
same(303, http('POST', "$server->url/pause?task=mail", $as('anyone:pä:ss') + ['Origin' => 'http://shop.test'])[0]);
like('*mexti_task_paused{task="mail"} 1*', $server->get('/metrics', $as(':pä:ss'))[2]);

echo 'ok';
?>
--EXPECT--
ok
