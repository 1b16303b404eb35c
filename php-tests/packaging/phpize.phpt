--TEST--
phpize and configure name what is missing, and make builds the extension through cargo and installs the command
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/packaging.php';

// Beside the sources, as packaging/ is, and with the build's own target folder, so that nothing is compiled twice.
mkdir($folder = REPOSITORY . '/.phpize-' . getmypid());
on_exit(fn () => exec('rm -rf ' . escapeshellarg($folder)));
$in_folder = fn ($steps) => shell('cd ' . escapeshellarg($folder) . "; $steps", ['CARGO_TARGET_DIR' => dirname(getenv('LIBRARY'), 2)]);
like('*[0]', $in_folder('cp ../packaging/config.m4 ../packaging/Makefile.frag .; phpize'));

file_put_contents($cargo = scratch('cargo'), "#!/bin/sh\necho cargo 1.9.0\n");
chmod($cargo, 0755);
like('*error: mexti needs Rust 1.88 or later, not 1.9.0*[1]', $in_folder("CARGO=$cargo ./configure"));
like('*error: mexti needs libclang*[1]', $in_folder('LIBCLANG_PATH=' . scratch('') . ' ./configure'));
like('*error: mexti needs the headers of OpenSSL and SQLite*[1]', $in_folder('PKG_CONFIG_LIBDIR=/none ./configure'));

$root = scratch('root');
like('*[0]', $in_folder("./configure; make; test -f modules/mexti.so; make install INSTALL_ROOT=$root"));
command_works("$root/usr/local/bin/mexti", $root . PHP_EXTENSION_DIR . '/mexti.so', REPOSITORY . '/packaging/mexti.ini');

echo 'ok';
?>
--EXPECT--
ok
