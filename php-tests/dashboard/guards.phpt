--TEST--
Only a POST from the own origin changes anything, and what is refused says why
--FILE--
<?php

use mexti\Dashboard;

require __DIR__ . '/dashboard.php';

$scheduler = frozen();
$scheduler->at('mail', 1, 1_900_000_000);
$dashboard = new Dashboard($scheduler, '/mexti/');
$isPaused = fn () => $scheduler->status()['mail']['paused'];

$host = ['Host' => 'shop.test'];
$refused = [
    [],
    $host + ['Referer' => 'https://shop.test/mexti'],
    $host + ['Origin' => 'null'],
    $host + ['Origin' => 'https://evil.test'],
    $host + ['Origin' => 'https://shop.test.evil.test'],
    $host + ['Origin' => 'https://shop.test:8443'],
    $host + ['Origin' => 'https://shop.test', 'Sec-Fetch-Site' => 'cross-site'],
    $host + ['Origin' => 'https://www.shop.test', 'Sec-Fetch-Site' => 'same-site'],
    ['Origin' => 'https://'],
];
foreach ($refused as $headers) {
    [$status, , $body] = $dashboard->respond('POST', '/mexti/pause?task=mail', $headers);
    same([403, false], [$status, $isPaused()]);
    like('*own pages can change anything*Nothing was changed.*', $body);
}
$taken = [
    ['sec-fetch-site' => ['same-origin'], 'origin' => ['https://shop.test'], 'host' => ['backend'], 'x' => [null], 7 => 'a'],
    ['HOST' => 'Shop.test:443 ', 'ORIGIN' => 'https://shop.test'],
    ['Host' => 'backend:9000', 'X-Forwarded-Host' => 'shop.test:81, inner', 'Origin' => 'http://shop.test:81'],
];
foreach ($taken as $headers) {
    same([303, true], [$dashboard->respond('post', '/mexti/pause', $headers, 'task=mail')[0], $isPaused()]);
    $scheduler->resume('mail');
}

$before = $scheduler->status();
$readOnly = new Dashboard($scheduler, '/mexti', readOnly: true);
foreach (['pause', 'resume', 'trigger', 'retry-all', 'retry', 'move', 'cancel', 'kill'] as $action) {
    $uri = "/mexti/$action?task=mail&id=1&time=2030-01-01T00:00&due=1&attempt=1&at=1";
    same(in_array($action, ['pause', 'resume', 'move']) ? 405 : 200, $dashboard->respond('GET', $uri, OWN_PAGE)[0]);
    same(405, $dashboard->respond('PUT', $uri, OWN_PAGE)[0]);
    same(403, ($answer = $readOnly->respond('POST', $uri, OWN_PAGE))[0]);
    like('*This dashboard is read-only*', $answer[2]);
    same(413, $dashboard->respond('POST', $uri, OWN_PAGE, str_repeat('a', 16385))[0]);
    same(414, $dashboard->respond('POST', $uri . str_repeat('&', 8192), OWN_PAGE)[0]);
}
same($before, $scheduler->status());
foreach ((new Reader($readOnly->respond(...)))->open('/mexti')->crawl() as $uri => $html) {
    same([$uri, 0], [$uri, preg_match('/method="post"|…<\/a>/', $html)]);
}

$statuses = [
    '/mexti' => 200, '/mexti/' => 200, '/mexti/task/?task=mail' => 200, '/' => 404, '/mextix' => 404, '/mexti/a/task' => 404,
    '/mexti/task' => 400, '/mexti/entry?task=mail' => 400, '/mexti/run?task=mail' => 400, '/mexti/find' => 400,
    '/mexti/failed?task=mail&after=x' => 400, '/mexti/?from=99999999999999999999' => 200,
    '/mexti/run?task=mail&due=' . PHP_INT_MIN . '&attempt=0&at=' . PHP_INT_MIN => 404,
];
foreach ($statuses as $uri => $expected) {
    [$status, $headers] = $dashboard->respond('GET', $uri);
    same([$uri, $expected, 'no-store'], [$uri, $status, $headers['Cache-Control']]);
    like("default-src 'none'; style-src 'self'; script-src 'self';*frame-ancestors 'none'", $headers['Content-Security-Policy']);
    same([$status, $headers, ''], $dashboard->respond('HEAD', $uri));
}

$prefixes = ['/outer/' => '/outer', '//evil.test' => '/evil.test', '/\\evil.test' => '/%5Cevil.test', 'https://evil.test' => ''];
foreach ($prefixes as $prefix => $start) {
    $headers = $dashboard->respond('POST', '/mexti/pause?task=mail', OWN_PAGE + ['X-Forwarded-Prefix' => $prefix])[1];
    same("$start/mexti/task?task=mail&said=paused", $headers['Location']);
}

echo 'ok';
?>
--EXPECT--
ok
