<?php

/** What a run of the fault test does. It logs its start and its end. */

use mexti\Run;
use mexti\Scheduler;

require_once __DIR__ . '/shared.php';

function facts(Run $run, $worker)
{
    $facts = ['task' => $run->task, 'id' => $run->id, 'due' => (int) $run->due->format('Uu'), 'worker' => $worker];
    return $facts + ['attempt' => $run->attempt, 'token' => $run->token];
}

/** The kernel frees such a lock when its process dies, and not before. Null if another process has it. */
function try_lock($name)
{
    $file = @fopen(getenv('LOG') . ".locks/$name", 'ce') ?: throw new RuntimeException('no descriptor');
    return flock($file, LOCK_EX | LOCK_NB) ? $file : null;
}

function handle(Run $run, Scheduler $scheduler, $worker)
{
    $facts = facts($run, $worker);
    $overlaps = !$lock = try_lock("$run->task$run->id");
    for ($slot = null, $number = 0; $run->task === 'few' && !$slot && $number < MAX_RUNNING; $number++) {
        $slot = try_lock("slot $number");
    }
    $isWhole = $run->payload === ($run->id === null ? null : [$run->id]);
    record('start', $facts + compact('overlaps', 'isWhole') + ['isTooMany' => $run->task === 'few' && !$slot]);
    $run->task === 'forked' && set_follower($run, $scheduler);
    $run->task === 'reused' && misbehave($run, $facts);
    // Some runs outlast a lease.
    $isShort = in_array($run->task, ['direct', 'follow', 'paced', 'reused']);
    usleep($isShort ? random_int(0, 2000) : (random_int(0, 14) ? random_int(0, 150_000) : 1_600_000));
    if (!random_int(0, 9)) {
        record('harm', $facts + ['how' => 'throw']);
        // Long, so that it soon fills a log that nobody reads.
        throw new RuntimeException(str_repeat('on purpose ', 800));
    }
    record('end', $facts);
}

function set_follower(Run $run, Scheduler $scheduler)
{
    $next = ['task' => 'follow', 'id' => $id = "$run->id-$run->token", 'method' => 'at', 'due' => now()];
    record('try', $next);
    $scheduler->at('follow', $id, $next['due'] / 1e6, [$id]);
    record('call', $next + ['result' => true, 'errors' => 0]);
}

/** Does to a reused child, now and then, what must harm no other run. */
function misbehave(Run $run, $facts)
{
    $tag = "<$run->id $run->attempt>";
    $leave = fn ($seconds) => (int) @exec("sleep $seconds >/dev/null 2>&1 & echo \$!");
    $ways = [
        'crash' => fn () => posix_kill(getmypid(), 9),
        'hang' => fn () => sleep(60),
        'memory' => fn () => ini_set('memory_limit', '16M') && str_repeat('x', 1 << 25),
        'exit' => fn () => exit(3),
        'close' => fn () => array_map(fn ($stream) => is_resource($stream) && fclose($stream), [STDIN, STDOUT, STDERR]),
        'fork' => fn () => function_exists('pcntl_fork') && pcntl_waitpid(pcntl_fork() ?: exit, $status),
        'leave' => fn () => $leave(0.3),
        'leave and exit' => fn () => record('left', ['pid' => $pid = $leave(120), 'born' => birth_of($pid)]) ?? exit(3),
        'echo' => fn () => print $tag,
        'stderr' => fn () => is_resource(STDERR) && fwrite(STDERR, $tag),
        'subprocess' => fn () => @exec('echo ' . escapeshellarg($tag) . ' >&2'),
    ];
    if (!random_int(0, 2)) {
        record('harm', $facts + ['how' => $how = array_rand($ways)]);
        $ways[$how]();
    }
}
