--TEST--
withoutOverlapping() holds while its event lives, and is free within a lease of a crash
--FILE--
<?php

require __DIR__ . '/Application.php';

$database = new Database('pgsql');
$environment = Application::on($database) + ['MEXTI_LEASE' => '2', 'CACHE_DRIVER' => 'database'];
[$first, $second] = [new Application('laravel', $environment), new Application('laravel', $environment)];
$first->command('migrate', '--force');
foreach ([$first, $second] as $host) {
    $host->write('schedule.php', <<<'PHP'
        <?php
        $schedule->command('note background --until=go')->runInBackground()->withoutOverlapping()->when(getenv('BACKGROUND'));
        $schedule->call(function () {
            note('closure');
            getenv('HANG') && wait_for('never');
        })->name('closure')->withoutOverlapping();
        PHP);
}

$first->environment = ['HANG' => '1', 'BACKGROUND' => '1'] + $first->environment;
$second->environment['BACKGROUND'] = '1';
$hung = $first->start('mexti:schedule-run');
take_notes(2);
pause(2.5);
$second->command('mexti:schedule-run');
same([], take_notes());

// With a cache in files, Laravel's mutex is each host's own.
$second->environment = ['CACHE_DRIVER' => 'file', 'BACKGROUND' => ''] + $second->environment;
$second->command('mexti:schedule-run');
same(['closure'], take_notes());

$second->environment['CACHE_DRIVER'] = 'database';
touch(scratch('go'));
eventually(fn () => runs_of($database->url, 'schedule:note background --until=go') === ['Completed']);
$hung->kill();
pause(2.1);
$second->command('mexti:schedule-run');
same(['closure'], take_notes());
like('Completed,Failed *,Completed', implode(',', runs_of($database->url, 'schedule:closure')));
same([0, 0, 0], counts(new mexti\Scheduler($database->url), 'schedule:closure'));

echo 'ok';
?>
--EXPECT--
ok
