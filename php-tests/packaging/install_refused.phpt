--TEST--
The installer changes nothing if PHP can't load the library, or if there is no PHP
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/packaging.php';

$root = scratch('root');
file_put_contents($other = scratch('mexti.so'), str_repeat('for another machine ', 10));
like("*can't load $other, so nothing was installed:*invalid ELF header*[1]", shell('packaging/install', ['DESTDIR' => $root, 'LIBRARY' => $other]));
like("Can't run /no/php. *[1]", shell('packaging/install', ['DESTDIR' => $root, 'PHP' => '/no/php']));
like('Usage: *[1]', shell('packaging/install --help', ['DESTDIR' => $root]));
same(false, file_exists($root));

echo 'ok';
?>
--EXPECT--
ok
