--TEST--
The stubs can be added to a project as a Composer dev package
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$repository = realpath(__DIR__ . '/../..');
$composer = fn (...$arguments) => (new Script(
    ['composer', '--no-interaction', '--working-dir=' . scratch(''), ...$arguments],
    ['PHPRC' => '/dev/null', 'PHP_INI_SCAN_DIR' => PHP_CONFIG_FILE_SCAN_DIR, 'COMPOSER_HOME' => scratch('home')]
    + ['COMPOSER_ALLOW_SUPERUSER' => '1', 'COMPOSER_DISABLE_NETWORK' => '1']
))->result();

file_put_contents(scratch('composer.json'), '{"repositories": {"packagist": false}}');
like('*[0]', $composer('config', 'repositories.mexti', 'path', "$repository/stubs"));
like('*Installing mexti/stubs*[0]', $composer('require', '--dev', 'mexti/stubs:@dev'));
same(file_get_contents("$repository/stubs/Timer.php"), file_get_contents(scratch('vendor/mexti/stubs/Timer.php')));

echo 'ok';
?>
--EXPECT--
ok
