<?php

use mexti\Scheduler;

require_once __DIR__ . '/../../support/scheduler.php';
require_once __DIR__ . '/shared.php';
require_once __DIR__ . '/Crew.php';
require_once __DIR__ . '/Venue.php';
require_once __DIR__ . '/Verdict.php';

const TASKS = ['forked', 'direct', 'follow', 'reused', 'reserved', 'few', 'paced', 'series', 'cron'];

/** For less than a lease, or for more. */
function rest()
{
    pause(mt_rand(0, 2) ? mt_rand(10, 400) / 1000 : LEASE + mt_rand(0, 400) / 1000);
}

/** Two clients, five workers and a health check on one store, while faults hit workers and store at random. */
final class Faults
{
    private $venue;
    private $crew;

    /** Gives counts of what happened, or fails the test. PHP is started with the options. */
    public static function run($kind, $seconds, $seed, $options = [])
    {
        mt_srand($seed);
        begin_on($kind);
        return (new self($kind, $options))->deal($seconds, $seed);
    }

    private function __construct(private $kind, private $options)
    {
        putenv('LOG=' . scratch("$kind.log"));
        mkdir(getenv('LOG') . '.locks');
        $this->venue = new Venue($kind);
        $this->crew = new Crew($this->start(...));
    }

    private function deal($seconds, $seed)
    {
        $clients = [$this->start('client', 2 * $seed), $this->start('client', 2 * $seed + 1)];
        $monitor = $this->start('monitor', ...$this->options);
        for ([$end, $round] = [clock() + $seconds, 1]; clock() < $end; $round++) {
            foreach ($this->faultsOf($round) as $fault) {
                pause(mt_rand(50, 500) / 1000);
                $this->hit($fault);
            }
        }
        touch(getenv('LOG') . '.calm');
        array_map(fn ($client) => same('[0]', $client->result()), $clients);
        $this->drain();
        touch(getenv('LOG') . '.done');
        same('[0]', $monitor->result());
        $this->crew->dismiss();
        $this->venue->close();
        return (new Verdict(file(getenv('LOG')), $this->kind !== 'redis'))->counts();
    }

    /** Those that take long come only in some of the later rounds. */
    private function faultsOf($round)
    {
        $faults = array_merge(Crew::FAULTS, ...$this->venue->faults());
        $round % 4 === 2 && $this->venue->hasConnections() && $faults[] = 'muteConnections';
        $round % 8 === 3 && $faults[] = 'stopAllWorkers';
        shuffle($faults);
        return $faults;
    }

    /** The log has the worker that was hit: null for all of them, and 0 for none. */
    private function hit($fault)
    {
        [$from, $isOutage] = [now(), in_array($fault, [...$this->venue->faults()[0], 'muteConnections'])];
        if (method_exists($this->crew, $fault)) {
            $worker = $this->crew->$fault();
        } else {
            $this->venue->$fault(fn () => $this->hit('killWorker'));
            $worker = $isOutage ? null : 0;
        }
        // A call that meets a dead connection takes its 5 seconds.
        $until = now() + ($fault === 'muteConnections' ? 5_500_000 : 0);
        $worker === false || record('fault', compact('fault', 'from', 'until', 'worker', 'isOutage'));
    }

    private function drain()
    {
        [$scheduler, $calm] = [new Scheduler($this->venue->address), time()];
        $hasCaughtUp = fn ($task) => $scheduler->status($task)[$task]['next'] > $calm;
        array_map(fn ($task) => eventually(fn () => $hasCaughtUp($task), 60), ['series', 'cron']);
        same(2, $scheduler->clear('series'));
        // In this order, since "forked" sets entries of "follow".
        foreach (array_diff(TASKS, ['cron']) as $task) {
            eventually(fn () => counts($scheduler, $task) === [0, 0, 0], 60);
        }
    }

    private function start($script, ...$arguments)
    {
        $command = [PHP_BINARY, ...$this->options, __DIR__ . "/$script.php", ...$arguments];
        $store = in_array($script, ['worker', 'reserver']) ? $this->venue->workersAddress : $this->venue->address;
        return new Script(array_map('strval', $command), ['STORE' => $store, 'MEXTI_VALGRIND' => '']);
    }
}
