--TEST--
A sub-minute event repeats on the one host that has its minute
--SKIPIF--
<?php
if (!str_contains(file_get_contents('/usr/share/php/Illuminate/Console/Scheduling/ManagesFrequencies.php'), 'everySecond')) {
    exit('skip not run, since this Laravel has no sub-minute events');
}
?>
--FILE--
<?php

require __DIR__ . '/Application.php';

$store = 'sqlite:' . scratch('tasks.db');
$hosts = [new Application('laravel', ['MEXTI_STORE' => $store]), new Application('laravel', ['MEXTI_STORE' => $store])];
foreach ($hosts as $host) {
    // Laravel's own fake sleep, which moves its clock on.
    $host->write('boot.php', <<<'PHP'
        <?php
        Illuminate\Support\Carbon::setTestNow('2027-01-01 12:00:00');
        Illuminate\Support\Sleep::fake();
        Illuminate\Support\Sleep::whenFakingSleep(fn () => Illuminate\Support\Carbon::setTestNow(now()->addSecond()));
        PHP);
    $host->write('schedule.php', <<<'PHP'
        <?php
        $schedule->call(fn () => note([base_path(), now()->second]))
            ->name('often')->everyFifteenSeconds()->onOneServer()->withoutOverlapping();
        PHP);
}

$runs = array_map(fn ($host) => $host->start('mexti:schedule-run'), $hosts);
array_map(fn ($run) => like('*[0]', $run->result()), $runs);
$notes = take_notes();
same([[0, 15, 30, 45], 1], [array_column($notes, 1), count(array_unique(array_column($notes, 0)))]);
same(array_fill(0, 4, 'Completed'), runs_of($store, 'schedule:often'));

echo 'ok';
?>
--EXPECT--
ok
