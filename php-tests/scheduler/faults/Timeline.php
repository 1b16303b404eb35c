<?php

/** The faults of a test, and what they may have done between two times. */
final class Timeline
{
    /** @param bool $hasLocks Whether a process that is stopped may keep others from the store. */
    public function __construct(public $faults, private $hasLocks)
    {
    }

    /** Whether a fault could keep that worker from the store. */
    public function wasHit($worker, $from, $to)
    {
        return $this->any($from, $to, fn ($fault) => in_array($fault['worker'], [$worker, null], true)
            || $this->hasLocks && str_starts_with($fault['fault'], 'stop'));
    }

    /** Whether that worker or a child of it was stopped, so that a run that it had claimed could begin late. */
    public function wasHeldUp($worker, $from, $to)
    {
        return $this->any($from, $to, fn ($fault) => in_array($fault['worker'], [$worker, null], true)
            && str_starts_with($fault['fault'], 'stop'));
    }

    /** Whether a lease could lapse while its worker lived. */
    public function couldLapse($from, $to)
    {
        return $this->any($from, $to, fn ($fault) => $fault['isOutage']
            || in_array($fault['fault'], ['stopWorker', 'stopAllWorkers']));
    }

    public function before($time)
    {
        $isNear = fn ($fault) => $fault['from'] <= $time && $time < $fault['until'] + 15e6;
        return array_values(array_filter($this->faults, $isNear));
    }

    /** A worker takes up to a quarter of a second to find that its store is back. */
    private function any($from, $to, $test)
    {
        $isWithin = fn ($fault) => $fault['from'] <= $to && $fault['until'] + 250_000 >= $from;
        return (bool) array_filter(array_filter($this->faults, $isWithin), $test);
    }
}
