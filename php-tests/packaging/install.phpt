--TEST--
The installer enables the extension where PHP looks for it, and takes it away again
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$root = scratch('root');
$install = fn ($environment, ...$arguments) => (new Script(
    [__DIR__ . '/../../packaging/install', ...$arguments],
    $environment + ['DESTDIR' => $root, 'LIBRARY' => dirname(getenv('PHPRC')) . '/mexti.so']
))->result();
$library = $root . PHP_EXTENSION_DIR . '/mexti.so';

$scanning = ['PHP_INI_SCAN_DIR' => '/etc/conf.d'];
same("Installed $library\nEnabled it in $root/etc/conf.d/20-mexti.ini\n[0]", $install($scanning));
same('1[0]', (new Script(
    [PHP_BINARY, '-d', 'extension_dir=' . dirname($library), '-r', 'echo extension_loaded("mexti");'],
    ['PHPRC' => '/dev/null', 'PHP_INI_SCAN_DIR' => "$root/etc/conf.d"]
))->result());
same("Removed $library\nRemoved $root/etc/conf.d/20-mexti.ini\n[0]", $install($scanning, '--remove'));
same(['', '[0]'], [exec("find $root -type f"), $install($scanning, '--remove')]);

echo 'ok';
?>
--EXPECT--
ok
