<?php

/** Holds the log of a fault test against the scheduler's promises. It knows nothing of the store. */
final class Verdict
{
    private $faults = [];
    private $counts = [];

    /** Events by entry, and then by kind. */
    private $entries = [];

    /** @param bool $isSharedFile A process that is stopped may then keep the whole store locked. */
    public function __construct($lines, private $isSharedFile)
    {
        foreach ($lines as $line) {
            $event = json_decode($line, true, flags: JSON_THROW_ON_ERROR);
            if ($event['event'] === 'fault') {
                $this->faults[] = $event;
                $this->count("faults: $event[fault]");
            } else {
                $this->entries["$event[task] $event[id]"][$event['event']][] = $event;
            }
        }
    }

    public function counts()
    {
        foreach ($this->entries as $name => $events) {
            $events += ['try' => [], 'call' => [], 'start' => [], 'end' => []];
            $this->checkRuns($events);
            $name === 'cron ' ? $this->checkCron($events) : $this->checkCalls($events);
        }
        ksort($this->counts);
        return $this->counts;
    }

    private function checkRuns($events)
    {
        $lastToken = 0;
        foreach ($events['start'] as $start) {
            $this->count("runs of the task $start[task]");
            $this->require($start['isWhole'], 'had another payload', $start);
            $this->require($start['at'] >= $start['due'], 'began early', $start);
            // Only a handler in the worker itself can't be killed when its lease is lost.
            $mayOverlap = in_array($start['task'], ['direct', 'follow'])
                && $this->wasStopped($start['at'] - 50_000, $start['at']);
            if ($start['overlaps'] || $start['token'] <= $lastToken) {
                $this->require($mayOverlap, 'overlapped another run', $start);
                $this->count('overlaps of fork: false, with a worker stopped');
            }
            $lastToken = $start['token'];
            $isEarlier = fn ($end) => $end['due'] === $start['due'] && $end['at'] < $start['at'];
            if ($end = array_slice(array_filter($events['end'], $isEarlier), -1)[0] ?? null) {
                $wasHit = $this->wasHit($end['worker'], $end['at'], min($start['at'], $end['at'] + 500_000));
                $this->require($wasHit, 'ran twice', $start);
                $this->count('repeats of a run whose end a fault kept from the store');
            }
        }
    }

    private function checkCalls($events)
    {
        // A call that threw at first may have taken effect then, and found nothing the second time.
        $calls = array_values(array_filter($events['call'], fn ($call) => $call['result'] || $call['errors']));
        $sets = array_filter($calls, fn ($call) => $call['method'] !== 'cancel');
        array_map(fn ($call) => $this->count("calls of $call[method]()"), $events['call']);
        $dues = array_column([...$sets, ...$events['try']], 'due');
        foreach ($events['start'] as $start) {
            $this->require(in_array($start['due'], $dues), 'was never set', $start);
        }
        foreach ($sets as $index => $set) {
            $next = $calls[$index + 1] ?? null;
            if (!$next) {
                $hasEnded = in_array($set['due'], array_column($events['end'], 'due'));
                $this->require($hasEnded || !$set['result'], 'was lost', $set);
                continue;
            }
            $next['at'] + LEASE * 1e6 < $set['due'] && $this->count('times replaced over a lease before they came');
            foreach (array_filter($events['start'], fn ($start) => $start['due'] === $set['due']) as $start) {
                $isInTime = $start['at'] < $next['at'] + LEASE * 1e6
                    || $this->wasHeldUp($start['worker'], $next['at'], $start['at']);
                $this->require($isInTime && $next['at'] > $set['due'], 'ran for a time that was replaced', $start);
            }
        }
    }

    private function checkCron($events)
    {
        $attempts = array_map(fn ($start) => "$start[due] $start[attempt]", $events['start']);
        same($attempts, array_values(array_unique($attempts)));
        $dues = array_values(array_unique(array_column($events['end'], 'due')));
        same(range($dues[0], end($dues), 1_000_000), $dues);
    }

    /** Whether a fault between these times could keep that worker from the store. */
    private function wasHit($worker, $from, $to)
    {
        return $this->anyFault($from, $to, fn ($fault) => in_array($fault['worker'], [$worker, null], true)
            || $this->isSharedFile && str_starts_with($fault['fault'], 'stop'));
    }

    /** Whether that worker or a child of it was stopped, so that a run that it had claimed could begin late. */
    private function wasHeldUp($worker, $from, $to)
    {
        return $this->anyFault($from, $to, fn ($fault) => $fault['worker'] === $worker
            && str_starts_with($fault['fault'], 'stop'));
    }

    private function wasStopped($from, $to)
    {
        return $this->anyFault($from, $to, fn ($fault) => $fault['fault'] === 'stopWorker');
    }

    /** A worker takes up to a quarter of a second to find that its store is back. */
    private function anyFault($from, $to, $test)
    {
        $isWithin = fn ($fault) => $fault['from'] <= $to && $fault['at'] + 250_000 >= $from;
        return (bool) array_filter(array_filter($this->faults, $isWithin), $test);
    }

    private function require($holds, $otherwise, $event)
    {
        if (!$holds) {
            $near = array_filter($this->faults, fn ($fault) => abs($fault['at'] - $event['at']) < 3e6);
            fail("an entry $otherwise: " . json_encode([$event, $near, $this->entries["$event[task] $event[id]"]]));
        }
    }

    private function count($what)
    {
        $this->counts[$what] = ($this->counts[$what] ?? 0) + 1;
    }
}
