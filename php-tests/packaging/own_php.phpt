--TEST--
make asks for Debian's PHP only where there is no php-config
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/packaging.php';

mkdir($bin = scratch('bin'));
$asked = fn () => strtok(shell("make=\$(command -v make); unset PHP_CONFIG MAKEFLAGS MAKELEVEL; PATH=$bin \$make --dry-run install"), "\n");

like('scripts/need * php-cli php-dev', $asked());
symlink('/usr/bin/php-config', "$bin/php-config");
like('scripts/need *libclang-dev*', $asked());
same(false, str_contains($asked(), 'php'));

echo 'ok';
?>
--EXPECT--
ok
