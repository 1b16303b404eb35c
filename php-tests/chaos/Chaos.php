<?php

require_once __DIR__ . '/../support/RedisServer.php';

/**
 * Three daemons on one lock, while tasks, keepers, daemons and Redis are killed or stopped at random. It judges them
 * only by their log. The seed fixes the faults and the tasks, though not how the processes race.
 */
final class Chaos
{
    /** Seconds. Many times a run's timeout, its grace and the lease together. */
    private const PATIENCE = 30;

    /** How often each fault was dealt, and each kind of task ran. */
    public $counts = [];

    private $log;
    private $reader;
    private $where;
    private $daemons = [];

    /** The run that began last: its token, task and keeper. */
    private $run = [0, 0, 0];

    /** By token. The manual promises nothing of the moment in which a keeper is killed. */
    private $orphans = [];

    private function __construct(private ?RedisServer $redis, private array $php)
    {
        $name = bin2hex(random_bytes(4));
        touch($this->log = scratch("$name.log"));
        $this->reader = fopen($this->log, 'r');
        $this->where = $redis?->url ?? scratch("$name.lock");
        array_map($this->startDaemon(...), range(0, 2));
    }

    public static function run($backend, $faults, $seed, $php = [PHP_BINARY])
    {
        mt_srand($seed);
        $redis = $backend === 'redis' ? new RedisServer('--appendonly', 'yes', '--appendfsync', 'always') : null;
        $chaos = new self($redis, $php);
        $kinds = ['task', 'keeper', 'daemon', ...($chaos->redis ? ['Redis'] : [])];
        for ($i = 0; $i < $faults; $i++) {
            $chaos->awaitRun();
            // In turn, so that even a short run has them all.
            $chaos->deal($kinds[$i % count($kinds)], intdiv($i, count($kinds)) % 2 ? SIGSTOP : SIGKILL);
        }
        $chaos->finish();
        ksort($chaos->counts);
        return $chaos->counts;
    }

    private function startDaemon($index)
    {
        $command = [...$this->php, __DIR__ . '/daemon.php', $this->where, $this->log, (string) mt_rand()];
        $this->daemons[$index] = new Script($command, ['MEXTI_CHAOS' => $this->log]);
    }

    /** Whatever has happened, the lock comes free and another run begins. */
    private function awaitRun()
    {
        $last = $this->readLog();
        eventually(fn () => $this->readLog() !== $last, self::PATIENCE);
    }

    private function deal($victim, $signal)
    {
        [$token, $task, $keeper] = $this->run;
        [$index, $pause] = [mt_rand(0, 2), mt_rand(0, 1500) / 1000];
        usleep(mt_rand(0, 30_000));
        $this->count(($signal === SIGKILL ? 'killed a ' : 'stopped a ') . $victim);
        if ($victim === 'task' || $victim === 'keeper') {
            $this->orphans[$token] = $victim === 'keeper' && $signal === SIGKILL;
            $pid = $victim === 'task' ? $task : $keeper;
            $this->isOurs($pid) && posix_kill($pid, $signal);
            return;
        }
        $process = $victim === 'Redis' ? $this->redis->process : $this->daemons[$index];
        $signal === SIGKILL ? $process->kill() : $process->signal(SIGSTOP);
        pause($pause);
        match (true) {
            $signal === SIGSTOP => $process->signal(SIGCONT),
            $victim === 'Redis' => $this->redis->start(),
            default => $this->startDaemon($index),
        };
    }

    /** Checks what is new in it, and gives the token of the run that began last. */
    private function readLog()
    {
        for (fseek($this->reader, 0, SEEK_CUR); ($line = fgets($this->reader)) !== false;) {
            $words = explode(' ', trim($line));
            $token = (int) $words[0];
            if (isset($words[1])) {
                $token > $this->run[0] || fail("run $token began after run {$this->run[0]}");
                $this->run = [$token, (int) $words[2], (int) $words[3]];
                $this->count("ran a task that $words[1]");
            } elseif ($token !== $this->run[0] && !($this->orphans[$token] ?? false)) {
                fail("run $token went on after run {$this->run[0]} had begun");
            }
        }
        return $this->run[0];
    }

    private function finish()
    {
        $this->awaitRun();
        array_map(fn ($daemon) => $daemon->kill(), $this->daemons);
        $left = fn () => array_filter(array_map('basename', glob('/proc/[0-9]*')), $this->isOurs(...));
        eventually(fn () => !$left(), self::PATIENCE);
        $this->readLog();
        $lock = $this->redis ? mexti\Lock::redis($this->where, 'chaos') : mexti\Lock::file($this->where);
        same([true, null], [$lock->acquire(self::PATIENCE), $lock->release()]);
    }

    private function isOurs($pid)
    {
        return str_contains((string) @file_get_contents("/proc/$pid/environ"), "MEXTI_CHAOS=$this->log\0");
    }

    private function count($what)
    {
        $this->counts[$what] = ($this->counts[$what] ?? 0) + 1;
    }
}
