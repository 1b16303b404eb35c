<?php

require_once __DIR__ . '/Liveness.php';
require_once __DIR__ . '/Timeline.php';

/** Holds the log of a fault test against the scheduler's promises. It knows nothing of the store. */
final class Verdict
{
    private $timeline;
    private $liveness;
    private $counts = [];

    /** Events by entry, and then by kind. */
    private $entries = [];

    /** The starts of each task, and the events that are of no entry by their kind. */
    private $starts = [];
    private $others = ['fault' => [], 'check' => [], 'left' => []];

    /** @param bool $hasLocks Whether a process that is stopped may keep others from the store. */
    public function __construct($lines, $hasLocks)
    {
        foreach ($lines as $line) {
            $event = json_decode($line, true, flags: JSON_THROW_ON_ERROR);
            if (isset($this->others[$event['event']])) {
                $this->others[$event['event']][] = $event;
                continue;
            }
            $this->entries["$event[task] $event[id]"][$event['event']][] = $event;
            $event['event'] === 'start' && $this->starts[$event['task']][] = $event;
        }
        $this->timeline = new Timeline($this->others['fault'], $hasLocks);
        $this->liveness = new Liveness($this->timeline, $this->others['check']);
    }

    public function counts()
    {
        ['fault' => $faults, 'check' => $checks, 'left' => $processes] = $this->others;
        array_map(fn ($fault) => $this->count("faults: $fault[fault]"), $faults);
        array_map(fn ($check) => $this->count('health checks ' . ($check['status'] ? 'failed' : 'passed')), $checks);
        $isLeft = fn ($left) => $left['born'] !== null && birth_of($left['pid']) === $left['born'];
        array_map(fn ($left) => $isLeft($left) && fail("a process was left: $left[pid]"), $processes);
        foreach ($this->entries as $name => $events) {
            $events += array_fill_keys(['try', 'call', 'start', 'harm', 'end', 'finish'], []);
            $this->checkRuns($events);
            $this->checkBlame($events);
            $this->checkWaits($events);
            preg_match('/^(cron|series) /', $name) ? $this->checkOccurrences($events) : $this->checkCalls($events);
        }
        $this->checkPace($this->starts['paced'] ?? []);
        ksort($this->counts);
        return $this->counts;
    }

    private function checkRuns($events)
    {
        $last = ['token' => 0, 'at' => 0];
        foreach ($events['start'] as $start) {
            $this->count("runs of the task $start[task]");
            $this->require($start['isWhole'], 'had another payload', $start);
            $this->require($start['at'] >= $start['due'], 'began early', $start);
            $this->require(!$start['isTooMany'], 'ran beyond maxRunning', $start);
            if ($start['overlaps'] || $start['token'] <= $last['token']) {
                // Only a handler in the worker itself can't be killed when its lease is lost.
                $mayOverlap = in_array($start['task'], ['direct', 'follow', 'reserved'])
                    && $this->timeline->couldLapse(min($last['at'], $start['at'] - 50_000), $start['at']);
                $this->require($mayOverlap, 'overlapped another run', $start);
                $this->count('overlaps of a handler in a worker that had lost its lease');
            }
            $last = $start;
            $isEarlier = fn ($end) => $end['due'] === $start['due'] && $end['at'] < $start['at'];
            if ($end = array_slice(array_filter($events['end'], $isEarlier), -1)[0] ?? null) {
                $began = min(array_column(self::ofAttempt($events['start'], $end), 'at'));
                $wasHit = $this->timeline->wasHit($end['worker'], $began, min($start['at'], $end['at'] + LEASE * 1e6));
                $this->require($wasHit, 'ran twice', $start);
                $this->count('repeats of a run whose end a fault kept from the store');
            }
        }
    }

    /** A reused child's failure and output belong to the run that caused them. */
    private function checkBlame($events)
    {
        foreach ($events['finish'] as $finish) {
            $ways = array_column(self::ofAttempt($events['harm'], $finish), 'how');
            array_map(fn ($how) => $this->count("runs in a reused child that did this: $how"), $ways);
            $others = str_replace("<$finish[id] $finish[attempt]>", '', (string) $finish['output']);
            $this->require(!preg_match('/<[\d-]+ \d+>/', $others), "got another run's output", $finish);
            $isGuilty = array_intersect($ways, ['crash', 'hang', 'memory', 'exit', 'leave and exit', 'throw']);
            $isExcused = $finish['reason'] === 'The worker was lost'
                || $this->timeline->wasHit($finish['worker'], $finish['at'] - 2e6, $finish['at']);
            $hasEnded = self::ofAttempt($events['end'], $finish);
            $isRight = $finish['status'] === 'Completed' ? $hasEnded : $isGuilty || $isExcused;
            $this->require($isRight, 'was given the wrong ending', $finish);
        }
    }

    /** An attempt was owed from its due time, from the call that set it, and from the start before it. */
    private function checkWaits($events)
    {
        $before = 0;
        foreach ($events['start'] as $start) {
            $isItsCall = fn ($call) => $call['due'] === $start['due'] && $call['at'] < $start['at'];
            $calls = array_filter($events['call'], $isItsCall);
            [$from, $before] = [max($start['due'], $before, ...array_column($calls, 'at')), $start['at']];
            if ($start['at'] - $from > Liveness::BOUND) {
                $starts = array_column($this->starts[$start['task']], 'at');
                $silence = $this->liveness->longestSilence($from, $start['at'], $starts);
                $this->require($silence <= Liveness::BOUND, 'waited in silence', $start);
                $this->count('long waits during an outage, a failing health check or other runs');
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
                    || $this->timeline->wasHeldUp($start['worker'], $next['at'], $start['at']);
                $this->require($isInTime && $next['at'] > $set['due'], 'ran for a time that was replaced', $start);
            }
        }
    }

    /** One for each second, in their order. */
    private function checkOccurrences($events)
    {
        $attempts = [];
        foreach ($events['start'] as $start) {
            $this->require(!isset($attempts["$start[due] $start[attempt]"]), 'had one attempt twice', $start);
            $attempts["$start[due] $start[attempt]"] = true;
        }
        $last = null;
        foreach ($events['end'] as $end) {
            $step = $end['due'] - ($last ?? $end['due']);
            $this->require($step === 0 || $step === 1_000_000, 'skipped an occurrence', $end);
            $last = $end['due'];
        }
    }

    /** The limit is on claims. Each worker may have one from earlier that has not begun. */
    private function checkPace($starts)
    {
        $lead = -INF;
        foreach ($starts as $index => $start) {
            // The most by which a stretch that ends here has more starts than its length allows.
            $lead = max($lead, PER_SECOND * $start['at'] / 1e6 - $index);
            $excess = $lead + $index + 1 - PER_SECOND * $start['at'] / 1e6;
            $this->require($excess <= 1 + PER_SECOND * 0.1 + WORKERS, 'ran beyond perSecond', $start);
        }
    }

    private static function ofAttempt($events, $other)
    {
        $key = fn ($event) => [$event['token'], $event['attempt'], $event['due']];
        return array_filter($events, fn ($event) => $key($event) === $key($other));
    }

    private function require($holds, $otherwise, $event)
    {
        if (!$holds) {
            $isNear = fn ($other) => abs($other['at'] - $event['at']) < 15e6;
            $related = array_filter(array_merge(...array_values($this->entries["$event[task] $event[id]"])), $isNear);
            $all = [...$this->timeline->before($event['at']), ...$related];
            usort($all, fn ($a, $b) => $a['at'] <=> $b['at']);
            fail("an entry $otherwise:\n" . implode("\n", array_map('json_encode', [$event, ...$all])));
        }
    }

    private function count($what)
    {
        $this->counts[$what] = ($this->counts[$what] ?? 0) + 1;
    }
}
