--TEST--
What a run leaves behind does not reach the output of the next, and a failure ends it
--FILE--
<?php

use mexti\Deadline;
use mexti\Run;

require __DIR__ . '/reuse.php';

$leave = fn () => proc_close(proc_open('(while :; do echo late; sleep 0.01; done) & echo $! > ' . scratch('pid'), [], $pipes));
$ways = [
    'process' => [true, $leave],
    'failure' => [true, fn () => $leave() . exit(1)],
    'closed stream' => [true, fn () => fclose(STDOUT)],
    'other stream' => [true, fn () => fclose(STDERR) && $GLOBALS['kept'] = fopen('/dev/null', 'w')],
    'socket as stream' => [true, fn () => fclose(STDOUT) && $GLOBALS['kept'] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0)],
    'memory' => [true, fn () => $GLOBALS['kept'] = str_repeat('x', 40 << 20)],
    'some memory' => [false, fn () => $GLOBALS['kept'] = str_repeat('x', 20 << 20)],
    'deadline' => [false, fn () => Deadline::set(0.1)],
];
if (extension_loaded('pcntl')) {
    $ways['fork that returns'] = [false, fn () => ($pid = pcntl_fork()) && pcntl_waitpid($pid, $status)];
}
ini_set('memory_limit', '64M');
// Without PHP's allocator, as under valgrind, its memory is not counted.
memory_get_usage() || $ways['memory'][0] = false;
foreach ($ways as $name => [$endsChild, $way]) {
    begin_on($name);
    $results = results_of('sqlite:' . scratch('db'), [100 => true, 101 => false], function (Run $run) use ($way) {
        note(getmypid());
        $run->payload ? $way() : pause(0.2) . print 'own';
    });
    same([$name === 'failure' ? 'Failed' : 'Completed', 'Completed', 'own'], [$results[100]->status->name, $results[101]->status->name, $results[101]->output]);
    same([2, $endsChild], [count(notes()), notes()[0] !== notes()[1]]);
    if (in_array($name, ['process', 'failure'])) {
        same($name === 'process', is_running($pid = (int) file_get_contents(scratch('pid'))));
        $name === 'process' && posix_kill($pid, 9);
    }
}

echo 'ok';
?>
--EXPECT--
ok
