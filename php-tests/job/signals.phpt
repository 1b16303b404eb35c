--TEST--
run() passes SIGINT and SIGTERM on, and the script then gets them too
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$task = 'fn () => [print(getmypid() . "\n"), sleep(600)]';
foreach ([SIGINT => 'SIGINT', SIGTERM => 'SIGTERM'] as $signal => $name) {
    $cases = [['', '[' . 128 + $signal . ']']];
    if (extension_loaded('pcntl')) {
        $handler = "pcntl_async_signals(true); pcntl_signal($signal, fn () => print('handled: '));";
        $cases[] = [$handler, "handled: The task was ended by signal $signal ($name)[0]"];
    }
    foreach ($cases as [$first, $expected]) {
        // A shell starts background jobs with SIGINT ignored.
        $script = new Script(['env', '--default-signal', ...Script::command("$first echo (new Job($task))->run()->reason;")]);
        $child = (int) $script->line();
        $script->signal($signal);
        same([$expected, false], [$script->result(), is_running($child)]);
    }
}

echo 'ok';
?>
--EXPECT--
ok
