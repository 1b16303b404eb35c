--TEST--
The stubs and the extension declare the same, both ways
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$reflect = fn (...$options) => explode("\n", (new Script(
    [PHP_BINARY, ...$options, __DIR__ . '/../support/reflect.php']
))->result());
[$extension, $stubs] = [$reflect(), $reflect('-n', '-c', '/dev/null')];
same([], array_diff($extension, $stubs));
same([], array_diff($stubs, $extension));
between(100, INF, count($extension));
same('0[0]', (new Script([PHP_BINARY, '-n', '-c', '/dev/null', '-r', 'echo (int) extension_loaded("mexti");']))->result());

echo 'ok';
?>
--EXPECT--
ok
