--TEST--
The recipe for Amp 2 runs timers and jobs that either side sets, and then ends
--SKIPIF--
<?php

require __DIR__ . '/../support/packages.php';

needs_package('php-amphp-amp');
?>
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/manual.php';

$file = php_file('amp.php', <<<'PHP'
    error_reporting(E_ALL & ~E_DEPRECATED);
    require '/usr/share/php/Amp/autoload.php';
    require_once '/usr/share/php/Amp/Internal/functions.php';

    $far = mexti\Timer::after(3_600_000, 'time');
    $job = (new mexti\Job(fn () => usleep(100_000)))->onFinish(function ($result) use ($far) {
        echo $result->status->name;
        Amp\Loop::delay(10, fn () => mexti\Timer::clear($far));
    });
    Amp\Loop::delay(10, fn () => mexti\Timer::after(10, fn () => Amp\Loop::delay(10, fn () => $job->start())));
    PHP . sample('recipes.md', 'use Amp\Loop'));
$script = new Script([PHP_BINARY, $file]);
$script->wait();
same('Completed[0]', $script->result());

echo 'ok';
?>
--EXPECT--
ok
