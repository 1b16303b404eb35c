--TEST--
A script for the classic SIGALRM timer works as it stands
--EXTENSIONS--
pcntl
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$script = fn ($interval) => Script::start(<<<PHP
    class DoJob
    {
        public function job(\$param = [])
        {
            printf("%s %.2f\\n", json_encode(\$param), clock() - \$GLOBALS['began']);
        }
    }
    \$began = clock();
    Timer::dellAll();
    Timer::add($interval, ['DoJob', 'job'], [], true);
    Timer::add(3, ['DoJob', 'job'], ['a' => 1], false);
    Timer::run();
    while (true) { sleep(1); pcntl_signal_dispatch(); }
    PHP);
[$slow, $fast] = [$script(1), $script(0.05)];

foreach ([['[]', 1], ['[]', 2], ['[]', 3], ['1', 3], ['[]', 4]] as [$argument, $second]) {
    [$given, $time] = explode(' ', $slow->line());
    same($argument, $given);
    between($second, $second + 0.95, (float) $time);
}
for ($ticks = 0; $fast->line()[0] === '['; $ticks++);
between(15, 60, $ticks);

echo 'ok';
?>
--EXPECT--
ok
