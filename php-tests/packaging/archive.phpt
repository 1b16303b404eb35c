--TEST--
The archive has the name and the layout that PIE looks for, and installs by itself
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/packaging.php';

[$folder, $root] = [scratch(''), scratch('root')];
$machine = ['x86_64' => 'x86_64', 'aarch64' => 'arm64'][php_uname('m')];
$archive = scratch('php_mexti-v1.0.0-rc1_php' . PHP_RELEASE . "-$machine-linux-glibc-nts.tgz");
same("Made $archive\n[0]", shell('packaging/archive ' . rtrim($folder, '/'), ['TAG' => 'v1.0.0-RC1']));
same("mexti.so\nmexti.ini\nmexti\ninstall\nLICENSE\n[0]", shell("tar -tf $archive"));

$steps = sample('install.md', 'mkdir mexti');
like('*[0]', shell("cd $folder; unset LIBRARY; $steps", ['DESTDIR' => $root, 'PHP_INI_SCAN_DIR' => '/etc/conf.d']));
[$library, $ini] = [$root . PHP_EXTENSION_DIR . '/mexti.so', "$root/etc/conf.d/20-mexti.ini"];
command_works("$root/usr/local/bin/mexti", $library, $ini);
$credits = file_get_contents(scratch('mexti/LICENSE'));
same([1, 1], [substr_count($credits, "\next-php-rs v"), substr_count($credits, 'TERMS AND CONDITIONS FOR USE')]);

// PIE copies only the library, and the manual says how to add the command.
$steps = str_replace(['sudo ', '/usr/local/bin/'], ['', $root], sample('install.md', 'Cli::main'));
same('[0]', shell("cd $root/etc; $steps"));
command_works("$root/mexti", $library, $ini);

echo 'ok';
?>
--EXPECT--
ok
