--TEST--
A PHP file that gives no Scheduler is a failure that says why, and its top level is global
--FILE--
<?php

require __DIR__ . '/command.php';

$cases = [
    '' => 'mexti: app.php must return a mexti\Scheduler, but returns nothing',
    'return [];' => '*but returns array',
    '}' => 'mexti: ParseError: *app.php:1*',
    'throw new Exception("no database");' => 'mexti: Exception: no database in app.php:1*',
    'exit(0);' => 'mexti: The PHP file ended before it had returned a mexti\Scheduler',
    'class A {} class A {}' => '*Fatal error*mexti: The PHP file ended before*',
    '(new mexti\Scheduler("sqlite::memory:"))->run();' => '*must return its Scheduler, and call neither run() nor start()*',
];
foreach ($cases as $code => $pattern) {
    foreach (['check', 'run'] as $action) {
        like("$pattern\n[1]", mexti($action, put('app.php', "<?php $code")));
    }
}

$code = '$word = "global"; $s->cron("job", "' . SELDOM . '", fn () => print $GLOBALS["word"] . stream_get_contents(STDIN))';
$daemon = new Daemon(app($code, 'it\'s "$x\\'));
same('global', $daemon->run('job')['output']);
$daemon->stop();

echo 'ok';
?>
--EXPECT--
ok
