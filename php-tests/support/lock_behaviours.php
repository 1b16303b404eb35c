<?php

use mexti\Job;
use mexti\JobStatus;

/**
 * What locks do in every store. $source gives the PHP expression for the lock of a name. $lingers is how long a
 * lock may outlast a holder that was killed.
 */
function check_lock_behaviours($source, $lingers)
{
    $lock = fn ($name) => eval('use mexti\Lock; return ' . $source($name) . ';');
    $holder = function ($name, $then = 'fgets(STDIN);') use ($source) {
        $script = Script::start("{$source($name)}->acquire() || exit('busy'); echo \"held\\n\"; $then");
        same('held', $script->line());
        return $script;
    };

    // One holder at a time, with tokens that rise.
    [$a, $b] = [$lock('basic'), $lock('basic')];
    same([false, null, null, null], [$a->isHeld(), $a->token(), $a->holder(), $a->release()]);
    same([true, true, false, false], [$a->acquire(), $a->isHeld(), $b->acquire(), $b->isHeld()]);
    same([$token = $a->token(), true, $token], [$a->token(), $a->acquire(), $a->token()]);
    same([null, true, true], [$b->release(), $a->isHeld(), $lock('unrelated')->acquire()]);
    for ($i = 0; $i < 20; $i++, [$a, $b, $token] = [$b, $a, $b->token()]) {
        same([null, false, null, null], [$a->release(), $a->isHeld(), $a->token(), $b->holder()]);
        same([true, true], [$b->acquire(), $b->token() > $token]);
    }

    // It is held though the object is dropped, and the loser learns by whom and since when.
    $script = $holder('dropped', 'gc_collect_cycles(); fgets(STDIN); usleep(200_000);');
    same(false, ($mine = $lock('dropped'))->acquire());
    ['host' => $host, 'pid' => $pid, 'since' => $since] = $mine->holder();
    same([gethostname(), $script->pid], [$host, $pid]);
    between(time() - 60, time() + 1, $since);

    // Waiting gives up on time, and gets a lock that is freed.
    between(0.3, 15, timed(fn () => same(false, $mine->acquire(wait: 0.3))));
    $script->tell();
    between(0, 15, timed(fn () => same(true, $mine->acquire(wait: 60))));

    // However the holder ends, the next one needs no clean-up.
    foreach (['throw new Exception();', '@trigger_error("", E_USER_ERROR);', 'exit(3);', ''] as $i => $ending) {
        $holder("ending$i", $ending)->wait();
        same(true, $lock("ending$i")->acquire());
    }
    $holder('killed')->kill();
    same(true, $lock('killed')->acquire($lingers));

    // A child neither frees its parent's lock, nor keeps it alive.
    $children = ['echo exec("sleep 60 >/dev/null 2>&1 & echo \$!"), "\n";'];
    if (extension_loaded('pcntl')) {
        $children[] = 'if (!pcntl_fork()) {
                $mine->isHeld() || $mine->acquire() ? print("mine") : $mine->release();
                exit;
            }
            pcntl_wait($status);
            if (!pcntl_fork()) { echo getmypid(), "\n"; sleep(60); exit; }';
    }
    foreach ($children as $i => $child) {
        $parent = Script::start("(\$mine = {$source("parent$i")})->acquire(); $child fgets(STDIN);");
        $pid = (int) $parent->line();
        between(2, INF, $pid);
        same(false, $lock("parent$i")->acquire());
        $parent->kill();
        same([true, true], [$lock("parent$i")->acquire($lingers), is_running($pid)]);
        posix_kill($pid, SIGKILL);
    }

    // An occurrence runs once, and not after a later one.
    $run = fn ($time) => (new Job('time', $lock('occurrence')))->run($time ? new DateTime("2027-01-01 $time") : null);
    $statuses = array_map(fn ($time) => $run($time)->status->name[0], ['02:00', '02:00', '01:00', null, '02:00:00.5']);
    same('CSSCC', implode('', $statuses));
    same('The occurrence 2027-01-01 02:00:00 UTC, or a later one, has already been started', $run('02:00')->reason);

    // A job's child takes the lock, and a skipped run names the holder.
    $script = $holder('job');
    $job = new Job(fn () => exit($lock('job')->holder()['pid'] === getmypid() ? 0 : 1), $lock('job'));
    $result = $job->run();
    same(JobStatus::Skipped, $result->status);
    like("The lock * is held by process $script->pid on " . gethostname() . ' since 20*UTC', $result->reason);
    same([null, 0], [$script->tell(), $script->wait()]);
    same([JobStatus::Completed, true], [$job->run()->status, $lock('job')->acquire()]);

    // Fifty processes start together, again and again. mkdir() fails if two are inside.
    $inside = var_export(scratch('inside'), true);
    $crowd = array_map(fn () => Script::start(<<<PHP
        \$lock = {$source('crowd')};
        echo "ready\\n";
        while (\$wait = trim(fgets(STDIN))) {
            if (\$won = \$lock->acquire(\$wait - 1)) {
                mkdir($inside) && !usleep(300) && rmdir($inside);
            }
            echo \$won ? \$lock->token() : 0, \$lock->release(), "\\n";
        }
        PHP), range(1, 50));
    $answers = fn () => array_map(fn ($script) => $script->line(), $crowd);
    same(['ready'], array_unique($answers()));
    for ($round = $last = 0; $round < 12; $round++, $last = max($tokens)) {
        array_map(fn ($script) => $script->tell($round % 4 ? 1 : 100), $crowd);
        $tokens = array_map(fn ($line) => ctype_digit($line) ? (int) $line : fail($line), array_filter($answers()));
        between($round % 4 ? 1 : 50, 50, count($tokens));
        same([$tokens, true], [array_unique($tokens), min($tokens) > $last]);
    }
}
