--TEST--
A command is judged by its exit status, and gets its arguments, environment, directory and input
--FILE--
<?php

use mexti\{Command, Job, JobStatus};

require __DIR__ . '/../support/bootstrap.php';

$run = function (...$arguments) {
    $result = (new Job(new Command(...$arguments), capture: true))->run();
    return [$result->status->name, $result->exitCode, $result->reason, $result->output];
};
same(['Completed', 0, null, "out\nerr\n"], $run('echo out; echo err >&2'));
same(['Failed', 3, 'The command exited with status 3', ''], $run('exit 3'));
same(['Failed', null, 'The command was ended by signal 15 (SIGTERM)', ''], $run('kill $$'));
same(127, $run('-no-such-program')[1]);

$text = "\$(echo run) `x` 'a' \"b\"; * \xff\n";
putenv('OURS=ours');
same("$text|5|1.5||", $run(['printf', '%s|', $text, 5, 1.5, ''])[3]);
same("$text|ours|7", $run('printf %s "$TEXT|$OURS|$N"', ['TEXT' => $text, 'N' => 7])[3]);
same([realpath(scratch('')) . "\n", getcwd() . "\n"], [$run(['pwd'], cwd: scratch(''))[3], $run('pwd -P')[3]]);
same(["3000001\n", "0\n"], [$run(['wc', '-c'], input: str_repeat('x', 3_000_000) . "\0")[3], $run(['wc', '-c'])[3]]);

$notStarted = fn ($cause) => ['Failed', null, "The command could not be started: $cause", ''];
same($notStarted('no-such-program: No such file or directory'), $run(['no-such-program']));
same($notStarted('/dev/null: Permission denied'), $run(['/dev/null']));
same($notStarted("its working directory /no/such can't be entered: No such file or directory"), $run('true', cwd: '/no/such'));

echo 'ok';
?>
--EXPECT--
ok
