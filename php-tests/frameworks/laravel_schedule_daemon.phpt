--TEST--
mexti:schedule builds the schedule afresh at the full minute, and waits for its events at SIGTERM
--FILE--
<?php

require __DIR__ . '/Application.php';

$app = new Application('laravel');
same('[0]', (new Script(['cc', '-shared', '-fPIC', '-o', scratch('step.so'), __DIR__ . '/../support/clock_step.c']))->result());
// PHP binds an extension to libc directly, unless that is preloaded too.
preg_match('~/\S+/mexti\.so~', file_get_contents('/proc/self/maps'), $library);
$app->environment += ['LD_PRELOAD' => scratch('step.so') . " $library[0]", 'STEP_AFTER' => '3', 'STEP_BY' => '60'];
$app->write('boot.php', '<?php putenv("LD_PRELOAD");');

$app->write('schedule.php', '<?php $schedule->command("note old --until=go");');
$daemon = $app->start('mexti:schedule');
like('*from the next minute on*', $daemon->line());
$app->write('schedule.php', '<?php $schedule->command("note new --until=go")->after(fn () => note("after"));');
same('new', take_notes(1)[0]);

$daemon->signal(SIGTERM);
pause(0.3);
same(true, is_running($daemon->pid));
touch(scratch('go'));
like('*Running*note new*[0]', $daemon->result());
same(true, in_array('after', take_notes(), true));

echo 'ok';
?>
--EXPECT--
ok
