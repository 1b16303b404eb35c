<?php

/** Stands in for a Scheduler. Its worker has its own connection, and all other calls go through a PDO. */
final class ThroughPdo
{
    private const OF_A_WORKER = ['task', 'cron', 'onFinish', 'start', 'stop', 'run', 'reserve'];

    /** A forked handler needs its own. */
    private $connections = [];

    public function __construct(private mexti\Scheduler $own, private Database $database)
    {
    }

    public function __call($method, $arguments)
    {
        $db = $this->connections[getmypid()] ??= $this->database->pdo();
        $scheduler = in_array($method, self::OF_A_WORKER, true) ? $this->own : $this->own->through($db);
        return $scheduler->$method(...$arguments);
    }
}
