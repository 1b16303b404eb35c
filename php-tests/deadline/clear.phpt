--TEST--
A deadline that is cleared or replaced never fires
--FILE--
<?php

use mexti\Deadline;

require __DIR__ . '/../support/bootstrap.php';

same(null, Deadline::remaining());
Deadline::set(600);
between(500, 600, Deadline::remaining());
foreach ([[0], [-1], [NAN], [1, -1], [1, INF]] as $arguments) {
    throws(ValueError::class, 'mexti\Deadline::set(): Argument #' . count($arguments) . ' *', fn () => Deadline::set(...$arguments));
}
between(500, 600, Deadline::remaining());
for ($i = 0; $i < 100; $i++) {
    Deadline::set(600);
}
Deadline::clear();
same(null, Deadline::remaining());

$scripts = [
    Script::start('Deadline::set(1, 0); Deadline::clear(); pause(1.5); echo "alive";'),
    Script::start('Deadline::set(1, 0); Deadline::set(600); pause(1.5); echo "alive";'),
];
if (extension_loaded('pcntl')) {
    // Not even if its signal is already waiting, nor in a child.
    $scripts[] = Script::start(<<<'PHP'
        Deadline::set(0.5, 600);
        pcntl_sigprocmask(SIG_BLOCK, [SIGRTMIN + 5]);
        pause(0.6);
        Deadline::clear();
        pcntl_sigprocmask(SIG_UNBLOCK, [SIGRTMIN + 5]);
        echo 'alive';
        PHP);
    $scripts[] = Script::start(<<<'PHP'
        Deadline::set(1, 0);
        pcntl_fork() && exit;
        pause(1.5);
        echo Deadline::remaining() ?? 'alive';
        PHP);
}
array_map(fn ($script) => same('alive[0]', $script->result()), $scripts);

echo 'ok';
?>
--EXPECT--
ok
