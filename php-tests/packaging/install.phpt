--TEST--
The installer enables the extension where PHP looks for it, adds the command, and takes both away again
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/packaging.php';

$root = scratch('root');
$install = fn ($scanned, $option = '') => shell("packaging/install $option", ['DESTDIR' => $root, 'PHP_INI_SCAN_DIR' => $scanned]);
[$library, $command] = [$root . PHP_EXTENSION_DIR . '/mexti.so', "$root/usr/local/bin/mexti"];

same("Installed $library\nEnabled it in $root/etc/conf.d/20-mexti.ini\nInstalled $command\n[0]", $install('/etc/conf.d'));
command_works($command, $library, "$root/etc/conf.d/20-mexti.ini");
same("Removed $root/etc/conf.d/20-mexti.ini\nRemoved $library\nRemoved $command\n[0]", $install('/etc/conf.d', '--remove'));
same(['', '[0]'], [exec("find $root -type f"), $install('/etc/conf.d', '--remove')]);

// Debian's php-fpm has a folder of its own.
$debian = '/etc/php/' . PHP_RELEASE;
like("*Enabled it in $root$debian/fpm/conf.d/20-mexti.ini*[0]", $install("$debian/cli/conf.d"));

// The command now belongs to another PHP.
file_put_contents($command, "#!/opt/php/bin/php\n");
like('*[0]', $install("$debian/cli/conf.d", '--remove'));
same($command, trim(shell_exec("find $root -type f")));

echo 'ok';
?>
--EXPECT--
ok
