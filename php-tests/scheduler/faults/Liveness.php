<?php

/** Whenever the store is usable and a task has work that is due, some of it begins, or the health check fails. */
final class Liveness
{
    /** A dead worker's lease lasts one, a run may outlast another, and the health check waits for two more. */
    public const BOUND = 5 * LEASE * 1e6;

    /** The stretches of time in which nothing is promised, each with its start and its end. */
    private $excuses = [];

    public function __construct(Timeline $timeline, $checks)
    {
        foreach ($timeline->faults as $fault) {
            $fault['isOutage'] && $this->excuses[] = [$fault['from'], $fault['until']];
        }
        foreach ($checks as $check) {
            $check['status'] && $this->excuses[] = [$check['from'], $check['at']];
        }
    }

    /** The longest time between these two with no excuse, and with none of the starts. */
    public function longestSilence($from, $to, $starts)
    {
        $breaks = [...$this->excuses, ...array_map(fn ($time) => [$time, $time], $starts), [$to, $to]];
        $breaks = array_filter($breaks, fn ($break) => $break[1] >= $from && $break[0] <= $to);
        sort($breaks);
        $longest = 0;
        foreach ($breaks as [$start, $end]) {
            [$longest, $from] = [max($longest, $start - $from), max($from, $end)];
        }
        return $longest;
    }
}
