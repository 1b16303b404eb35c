<?php

use mexti\Scheduler;

require_once __DIR__ . '/../../support/scheduler.php';
require_once __DIR__ . '/shared.php';
require_once __DIR__ . '/Verdict.php';

/** Two clients and three workers on one store. Workers, their children and Redis are killed and stopped at random. */
final class Faults
{
    private $log;
    private $store;
    private $redis;
    private $workers = [];

    /** Gives counts of what happened, or fails the test. */
    public static function run($kind, $seconds, $seed, $php = [PHP_BINARY])
    {
        mt_srand($seed);
        return (new self($kind, $php))->deal($seconds, $seed);
    }

    private function __construct($kind, private $php)
    {
        mkdir(($this->log = scratch("$kind.log")) . '.locks');
        $this->redis = $kind === 'redis' ? new RedisServer('--appendonly', 'yes', '--appendfsync', 'always') : null;
        $this->store = $this->redis->url ?? 'sqlite:' . scratch('faults.db');
    }

    private function deal($seconds, $seed)
    {
        $this->workers = array_map(fn () => $this->start('worker'), [1, 2, 3]);
        $clients = [$this->start('client', 2 * $seed), $this->start('client', 2 * $seed + 1)];
        $faults = ['killWorker', 'stopWorker', 'killChild', 'stopChild'];
        $this->redis && array_push($faults, 'killRedis', 'stopRedis');
        for ($end = clock() + $seconds; clock() < $end;) {
            shuffle($faults);
            foreach ($faults as $fault) {
                pause(mt_rand(50, 500) / 1000);
                [$from, $index] = [now(), mt_rand(0, 2)];
                $worker = $this->$fault($index);
                $worker === false || record($this->log, 'fault', compact('fault', 'from', 'worker'));
            }
        }
        touch("$this->log.end");
        array_map(fn ($client) => same('[0]', $client->result()), $clients);
        $this->drain();
        $this->redis || same('ok', exec('sqlite3 ' . scratch('faults.db') . ' "PRAGMA integrity_check"'));
        return (new Verdict(file($this->log), $this->redis === null))->counts();
    }

    private function drain()
    {
        $scheduler = new Scheduler($this->store);
        // In this order, since the first sets entries of the last.
        foreach (['forked', 'direct', 'follow'] as $task) {
            eventually(fn () => counts($scheduler, $task) === [0, 0, 0], 60);
        }
        foreach ($this->workers as $worker) {
            $worker->signal(SIGTERM);
            same('[0]', preg_replace('/^mexti: Cannot use the store .*\n/m', '', $worker->result()));
        }
    }

    private function start($script, ...$arguments)
    {
        $command = [...$this->php, __DIR__ . "/$script.php", $this->store, $this->log, ...$arguments];
        return new Script(array_map('strval', $command), ['MEXTI_VALGRIND' => '']);
    }

    // Each fault gives the worker that it hit, null for the store, or false if it found nothing to hit.

    private function killWorker($index)
    {
        $worker = $this->workers[$index];
        is_running($worker->pid) || fail('a worker died by itself: ' . $worker->result());
        $worker->kill();
        $this->workers[$index] = $this->start('worker');
        return $worker->pid;
    }

    private function stopWorker($index)
    {
        $this->stop($this->workers[$index]->pid);
        return $this->workers[$index]->pid;
    }

    private function killChild()
    {
        [$worker, $child] = $this->someChild();
        return $child && posix_kill($child, SIGKILL) ? $worker : false;
    }

    private function stopChild()
    {
        [$worker, $child] = $this->someChild();
        return $child && $this->stop($child) ? $worker : false;
    }

    private function killRedis()
    {
        $this->redis->process->kill();
        $this->rest();
        $this->redis->start();
    }

    private function stopRedis()
    {
        $this->stop($this->redis->process->pid);
    }

    private function stop($pid)
    {
        if (!posix_kill($pid, SIGSTOP)) {
            return false;
        }
        $this->rest();
        posix_kill($pid, SIGCONT);
        return true;
    }

    /** For less than a lease, or for more. */
    private function rest()
    {
        pause(mt_rand(0, 2) ? mt_rand(10, 400) / 1000 : LEASE + mt_rand(0, 400) / 1000);
    }

    /** A worker, and the keeper or the task of one of its runs. */
    private function someChild()
    {
        $list = fn ($pid) => (string) @file_get_contents("/proc/$pid/task/$pid/children");
        $children = fn ($pid) => array_filter(array_map('intval', explode(' ', $list($pid))));
        $found = [];
        foreach ($this->workers as $worker) {
            foreach ($children($worker->pid) as $keeper) {
                array_push($found, ...array_map(fn ($pid) => [$worker->pid, $pid], [$keeper, ...$children($keeper)]));
            }
        }
        return $found ? $found[mt_rand(0, count($found) - 1)] : [null, null];
    }
}
