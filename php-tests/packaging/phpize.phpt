--TEST--
phpize, configure, make and make install build the extension through cargo
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$repository = realpath(__DIR__ . '/../..');
// Beside the sources, as packaging/ is, and with the build's own target folder, so that nothing is compiled twice.
mkdir($folder = "$repository/.phpize-" . getmypid());
on_exit(fn () => exec('rm -rf ' . escapeshellarg($folder)));
$root = scratch('root');
$steps = 'cd "$0"; cp ../packaging/config.m4 ../packaging/Makefile.frag .
    phpize; ./configure; make; test -f modules/mexti.so; make install INSTALL_ROOT="$1"';
$build = new Script(['sh', '-ec', $steps, $folder, $root], ['CARGO_TARGET_DIR' => dirname(getenv('LIBRARY'), 2)]);
like('*Installing shared extensions*[0]', $build->result());

$php = [PHP_BINARY, '-c', '/dev/null', '-d', "extension=$root" . PHP_EXTENSION_DIR . '/mexti.so', '--ri', 'mexti'];
like('*mexti support => enabled*[0]', (new Script($php))->result());

echo 'ok';
?>
--EXPECT--
ok
