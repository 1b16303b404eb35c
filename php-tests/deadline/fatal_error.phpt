--TEST--
At its deadline a script that can be interrupted gets a fatal error, and shuts down
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/drivers.php';

$set = 'Deadline::set(0.3, 60);';
$held = var_export(scratch('held'), true);
$bodies = [
    "$set while (true) { \$a = [strlen(\$b = 'x' . mt_rand())]; }",
    "$set sleep(600);",
    "$set try { sleep(600); } catch (Throwable) { echo 'caught'; }",
    "$set Timer::after(600_000, 'time'); Timer::loop();",
    "Lock::file($held)->acquire(); $set Lock::file($held)->acquire(600);",
    "$set (new Job(fn () => fclose(STDOUT) && fclose(STDERR) && sleep(3)))->run();",
    "$set (new Fiber(fn () => sleep(600)))->start();",
    ...array_map(fn ($name) => "Timer::after(1, function () { $set sleep(600); }); driver('$name')();", driver_names()),
];
$prefix = WITH_DRIVERS . 'register_shutdown_function(fn () => print("shutdown"));';
$scripts = array_map(fn ($body) => Script::start("$prefix $body echo 'went on';"), $bodies);

$jit = ['opcache.enable_cli=1', 'opcache.jit_buffer_size=16M', 'opcache.file_update_protection=0'];
foreach (extension_loaded('xdebug') ? [] : ['tracing', 'function'] as $mode) {
    $scripts[] = Script::start(
        "$prefix opcache_get_status()['jit']['on'] || exit('no JIT'); $set for (\$i = 0; true; \$i++);",
        [...$jit, "opcache.jit=$mode", ...(extension_loaded('Zend OPcache') ? [] : ['zend_extension=opcache'])]
    );
}
foreach ($scripts as $script) {
    like("\nFatal error: Deadline of 0.3 seconds exceeded in * on line *\nshutdown[255]", $script->result());
}

echo 'ok';
?>
--EXPECT--
ok
