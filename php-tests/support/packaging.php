<?php

/** For the tests of each way to install. */

require __DIR__ . '/manual.php';

const PHP_RELEASE = PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION;

/** Runs shell commands in the repository, with LIBRARY as the one under test. */
function shell($commands, $environment = [])
{
    $environment += ['LIBRARY' => dirname(getenv('PHPRC')) . '/mexti.so', 'PHP' => PHP_BINARY];
    return (new Script(['sh', '-ec', "cd \"\$0\"; $commands", REPOSITORY], $environment))->result();
}

/** Checks that an installed command names this PHP, and runs with the installed library and ini file alone. */
function command_works($command, $library, $ini)
{
    same('#!' . PHP_BINARY . "\n", file($command)[0]);
    file_put_contents(scratch('php.ini'), 'extension_dir=' . dirname($library) . "\n" . file_get_contents($ini));
    $version = new Script([$command, '--version'], ['PHPRC' => scratch('php.ini')]);
    same('mexti ' . phpversion('mexti') . "\n[0]", $version->result());
}
