--TEST--
Laravel's schedule keeps its meaning on two hosts, and each event has a history
--FILE--
<?php

require __DIR__ . '/Application.php';

$store = 'sqlite:' . scratch('tasks.db');
$hosts = [new Application('laravel', ['MEXTI_STORE' => $store]), new Application('laravel', ['MEXTI_STORE' => $store])];
foreach ($hosts as $host) {
    $host->write('boot.php', '<?php Illuminate\Support\Carbon::setTestNow(getenv("NOW"));');
    $host->write('schedule.php', <<<'PHP'
        <?php
        $schedule->call(fn () => note('each host'));
        $schedule->call(fn () => note('one host'))->name('once')->onOneServer();
        $schedule->call(fn () => note('between'))->name('between')->between('11:00', '12:00')->onOneServer();
        $schedule->call(fn () => note('never'))->when(fn () => false);
        $schedule->call(fn () => note('never'))->dailyAt('03:00');
        $schedule->call(fn () => note('never'))->environments('staging');
        $schedule->call(fn () => note('never'))->name('paused');
        $schedule->call(fn () => throw new DomainException('No paper'))->name('throws')->onOneServer();
        $schedule->command('note command --status=3')->onOneServer()->onFailure(fn () => note('its hook'));
        $schedule->command('note background')->runInBackground()->onOneServer()->onSuccess(fn () => note('its hook too'));
        PHP);
}
(new mexti\Scheduler($store))->pause('schedule:paused');
$minute = function ($now) use ($hosts) {
    $runs = array_map(function ($host) use ($now) {
        $host->environment['NOW'] = "2027-01-01 $now";
        return $host->start('mexti:schedule-run');
    }, $hosts);
    array_map(fn ($run) => like('*[0]', $run->result()), $runs);
    $notes = take_notes();
    sort($notes);
    return $notes;
};

$always = ['command', 'each host', 'each host', 'its hook', 'its hook too', 'one host'];
same(['background', 'between', ...$always], $minute('12:00:00'));
same(['each host', 'each host'], $minute('12:00:30'));
same(['background', ...$always], $minute('12:01:00'));

same(array_fill(0, 6, 'Completed'), runs_of($store, 'schedule:schedule.php:2'));
same(['Completed', 'Completed'], runs_of($store, 'schedule:note background'));
same(array_fill(0, 2, 'Failed DomainException: No paper'), runs_of($store, 'schedule:throws'));
like('Failed * 3*', runs_of($store, 'schedule:note command --status=3')[1]);
like('*No paper*', $hosts[0]->log() . $hosts[1]->log());
same([0], array_values(array_unique(array_column((new mexti\Scheduler($store))->status(), 'waiting'))));

// Old claims to a minute are removed.
$aside = new mexti\Scheduler($store, 'default.mutexes');
$aside->at('minutes', 'old', time() - 1);
$minute('12:01:00');
same([null, 9], [$aside->entry('minutes', 'old'), $aside->status()['minutes']['waiting']]);

// Without the store, only the events that need a mutex are left out.
$hosts[0]->environment['MEXTI_STORE'] = 'unix://' . scratch('none.sock');
$hosts[0]->command('mexti:schedule-run');
same(['each host', 'never'], take_notes());
like('*[once] did not run: *none.sock*', $hosts[0]->log());

echo 'ok';
?>
--EXPECT--
ok
