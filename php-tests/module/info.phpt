--TEST--
php --ri shows the version and the settings
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

preg_match('/^version = "(.*)"/m', file_get_contents(__DIR__ . '/../../Cargo.toml'), $match);
like(
    "*Version => $match[1]\n*mexti.max_timers => 10000000 => 10000000\n[0]",
    (new Script([PHP_BINARY, '--ri', 'mexti']))->result()
);

echo 'ok';
?>
--EXPECT--
ok
