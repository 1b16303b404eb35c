--TEST--
Each page and action works under a path in php-fpm, and no other origin can act
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/tour.php';
require __DIR__ . '/../support/Fpm.php';

$daemon = shop($store = ($redis = new RedisServer())->url);
preg_match('/^```php\n((?:(?!```).)*->respond\(.*?)^```/ms', file_get_contents(__DIR__ . '/../../docs/dashboard.md'), $sample);
$script = put_file('index.php', '<?php $scheduler = new mexti\Scheduler("' . $store . '");' . $sample[1]);
$fpm = new Fpm();
$socket = glob(scratch('fpm-*.sock'))[0];
$parameters = "SCRIPT_FILENAME $script; fastcgi_param REQUEST_METHOD \$request_method; fastcgi_param REQUEST_URI \$request_uri";
$parameters .= '; fastcgi_param CONTENT_TYPE $content_type; fastcgi_param CONTENT_LENGTH $content_length';
[$port, $other] = nginx(
    "location /admin/mexti { fastcgi_pass unix:$socket; fastcgi_param $parameters; }",
    'default_type text/html; return 200 "<form method=post><button>Win</button></form>";',
);
// Over plain HTTP to a name, the browser sends Origin and no Sec-Fetch-Site.
tour($browser = new Browser(), "http://shop.test:$port/admin/mexti", $store);

foreach ([['shop.test', 'evil.test'], ['shop.test', 'shop.test'], ['127.0.0.1', '127.0.0.1']] as [$own, $foreign]) {
    $browser->open("http://$foreign:$other/");
    $browser->run('document.forms[0].action = arguments[0]', "http://$own:$port/admin/mexti/pause?task=mail");
    $browser->click('Win');
    $browser->sees('h1', "Only the dashboard's own pages can change anything");
}
same(false, (new Scheduler($store))->status()['mail']['paused']);

echo 'ok';
?>
--EXPECT--
ok
