--TEST--
The Debian package has the library, its ini file, the command and the credits, and lintian finds no error in it
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/packaging.php';

like('*[0]', shell('packaging/deb ' . scratch('dist')));
[$package] = glob(scratch('dist/php*-mexti_*.deb'));
[$root, $php] = [scratch('root'), PHP_RELEASE];

$api = basename(PHP_EXTENSION_DIR);
like("phpapi-$api, *php$php-cli, php-cli, libc6 *libsqlite3-0 *libssl3*[0]", shell("dpkg-deb --field $package Depends"));
like(
    "*phpenmod -m -v $php mexti*--install /usr/bin/mexti mexti /usr/bin/mexti$php *phpdismod*--remove mexti*[0]",
    shell("dpkg-deb --info $package postinst prerm")
);
same('[0]', shell("dpkg-deb --extract $package $root"));
command_works("$root/usr/bin/mexti$php", $root . PHP_EXTENSION_DIR . '/mexti.so', "$root/etc/php/$php/mods-available/mexti.ini");

$credits = file_get_contents("$root/usr/share/doc/php$php-mexti/copyright");
preg_match_all('/^([\w-]+) v\d.*\nLicence: \w/m', $credits, $crates);
// The last three only help to build it.
$expected = ['chrono', 'ext-php-rs', 'redis', 'rusqlite'];
same($expected, array_values(array_intersect([...$expected, 'bindgen', 'proptest', 'syn'], $crates[1])));
like('*Copyright*Permission is hereby granted*', strstr(strstr($credits, "\nchrono v"), "\n-----", true));

like('*[0]', shell("lintian --allow-root --fail-on error $package"));

echo 'ok';
?>
--EXPECT--
ok
