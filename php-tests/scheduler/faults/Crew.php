<?php

/** The workers of the fault test, and the faults that hit them. Each gives the worker that it hit, or false. */
final class Crew
{
    public const FAULTS = ['killWorker', 'stopWorker', 'killChild', 'stopChild', 'starveWorker'];

    /** Those behind the first WORKERS reserve their entries. */
    private $workers = [];
    private $hiredAt = [];

    /** @param Closure $start Starts a script of this folder. */
    public function __construct(private Closure $start)
    {
        array_map($this->hire(...), range(0, WORKERS + 1));
    }

    public function killWorker()
    {
        $worker = $this->workers[$index = array_rand($this->workers)];
        is_running($worker->pid) || fail('a worker died by itself: ' . substr($worker->result(), -2000));
        $worker->kill();
        $this->hire($index);
        return $worker->pid;
    }

    public function stopWorker()
    {
        return self::stop($pid = $this->workers[array_rand($this->workers)]->pid) ? $pid : false;
    }

    /** For so long that only the health check can keep the promise. It hits them as an outage does. */
    public function stopAllWorkers()
    {
        array_map(fn ($worker) => $worker->signal(SIGSTOP), $this->workers);
        pause(Liveness::BOUND / 1e6 + 0.5);
        array_map(fn ($worker) => $worker->signal(SIGCONT), $this->workers);
    }

    public function killChild()
    {
        [$worker, $child] = $this->someChild();
        return $child && posix_kill($child, SIGKILL) ? $worker : false;
    }

    public function stopChild()
    {
        [$worker, $child] = $this->someChild();
        return $child && self::stop($child) ? $worker : false;
    }

    /** Leaves it few descriptors to spare, or none. */
    public function starveWorker()
    {
        $pid = $this->workers[mt_rand(0, WORKERS - 1)]->pid;
        [$open, $usual] = [count(glob("/proc/$pid/fd/*")), posix_getrlimit()['soft openfiles']];
        // One that is still starting has the right to give up.
        if (now() / 1e6 - $this->hiredAt[$pid] < 2) {
            return false;
        }
        exec("prlimit --pid $pid --nofile=" . ($open + mt_rand(0, 3)) . ':', result_code: $status);
        rest();
        exec("prlimit --pid $pid --nofile=$usual:");
        return $status === 0 ? $pid : fail('prlimit failed');
    }

    /** Each must end well, and have logged nothing but troubles that the test has made. */
    public function dismiss()
    {
        $troubles = ['Cannot use the store', 'attempt \d+ of', 'the task \S+ has to wait', '.*\bdropped\b',
            'a child of the task reused failed between runs: .* signal 9'];
        $expected = '/^mexti: (' . implode('|', $troubles) . ').*\n/m';
        foreach ($this->workers as $index => $worker) {
            $index < WORKERS && $worker->signal(SIGTERM);
            // The first may leave a line unfinished in its log.
            $index ? same('[0]', preg_replace($expected, '', $worker->result())) : same(0, $worker->wait());
        }
    }

    private function hire($index)
    {
        $this->workers[$index] = $worker = ($this->start)($index < WORKERS ? 'worker' : 'reserver', $index);
        $this->hiredAt[$worker->pid] = now() / 1e6;
    }

    private static function stop($pid)
    {
        if (!posix_kill($pid, SIGSTOP)) {
            return false;
        }
        rest();
        posix_kill($pid, SIGCONT);
        return true;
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
