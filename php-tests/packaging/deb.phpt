--TEST--
The Debian package holds the library and its ini file, and depends on this PHP's API
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$shell = fn ($command) => (new Script(['sh', '-ec', $command], ['LIBRARY' => dirname(getenv('PHPRC')) . '/mexti.so']))->result();
like('*[0]', $shell(__DIR__ . '/../../packaging/deb ' . scratch('dist')));
[$package] = glob(scratch('dist/php*-mexti_*.deb'));
[$root, $version] = [scratch('root'), PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION];

like('phpapi-' . basename(PHP_EXTENSION_DIR) . ', *[0]', $shell("dpkg-deb --field $package Depends"));
like("*phpenmod -m -v $version mexti*phpdismod*[0]", $shell("dpkg-deb --info $package postinst prerm"));
like('*mexti support => enabled*[0]', $shell(
    "dpkg-deb --extract $package $root; " . PHP_BINARY . " -c $root/etc/php/$version/mods-available/mexti.ini"
    . " -d extension_dir=$root" . PHP_EXTENSION_DIR . ' --ri mexti'
));

echo 'ok';
?>
--EXPECT--
ok
