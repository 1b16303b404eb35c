--TEST--
After a deploy, require in a task gives the new code
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$root = scratch('');
$code = <<<PHP
    foreach (['old', 'new'] as \$release) {
        @mkdir("$root\$release");
        file_put_contents("$root\$release/task.php", "<?php echo '\$release ';");
        touch("$root\$release/task.php", time() - 60);
    }
    // By another process, as PHP would clear its caches.
    exec('ln -sfn old {$root}current');
    (\$task = fn () => require '{$root}current/task.php')();
    exec('ln -sfn new {$root}current');
    (new Job(\$task))->run();
    require '{$root}new/task.php';
    exec('sed -i s/new/edited/ {$root}new/task.php');
    (new Job(fn () => require '{$root}new/task.php'))->run();
    PHP;
$opcache = extension_loaded('Zend OPcache') ? [] : ['zend_extension=opcache'];
foreach ([[], [...$opcache, 'opcache.enable_cli=1'], [...$opcache, 'opcache.enable_cli=1', 'opcache.validate_timestamps=0']] as $ini) {
    same('old new new edited [0]', Script::run($code, $ini));
}

echo 'ok';
?>
--EXPECT--
ok
