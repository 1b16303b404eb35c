--TEST--
Each page and action works behind a proxy that strips a prefix, with a password
--FILE--
<?php

require __DIR__ . '/tour.php';

$daemon = shop($store = 'sqlite:' . scratch('shop.db'), ['MEXTI_PASSWORD' => 'secret']);
preg_match('/^```nginx\n(.*?)^```/ms', file_get_contents(__DIR__ . '/../../docs/dashboard.md'), $sample);
[$port] = nginx(str_replace('http://127.0.0.1:8377', $daemon->url, $sample[1]));
same(401, http('GET', "http://127.0.0.1:$port/mexti/")[0]);

// The browser keeps a password that an address has given it.
($browser = new Browser())->open("http://me:secret@shop.test:$port/mexti/");
tour($browser, "http://shop.test:$port/mexti/", $store);

echo 'ok';
?>
--EXPECT--
ok
