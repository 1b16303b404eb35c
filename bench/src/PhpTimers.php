<?php

declare(strict_types=1);

namespace mexti\Bench;

use SplPriorityQueue;

/** The usual timers in plain PHP: a queue of ids, an array of callbacks and arguments, and cancelled ids skipped. */
final class PhpTimers
{
    /** @var SplPriorityQueue<int, int> */
    private SplPriorityQueue $queue;

    /** @var array<int, array{callable, list<mixed>}> */
    private array $tasks = [];

    private int $lastId = 0;

    public function __construct()
    {
        $this->queue = new SplPriorityQueue();
        $this->queue->setExtractFlags(SplPriorityQueue::EXTR_BOTH);
    }

    public function after(int $ms, callable $callback, mixed ...$params): int
    {
        $this->tasks[++$this->lastId] = [$callback, $params];
        $this->queue->insert($this->lastId, -(hrtime(true) + $ms * 1_000_000));
        return $this->lastId;
    }

    public function clear(int $id): bool
    {
        $existed = isset($this->tasks[$id]);
        unset($this->tasks[$id]);
        return $existed;
    }

    public function loop(): void
    {
        $now = hrtime(true);
        while ($this->tasks) {
            ['data' => $id, 'priority' => $priority] = $this->queue->top();
            $task = $this->tasks[$id] ?? null;
            if ($task !== null && -$priority > $now && -$priority > ($now = hrtime(true))) {
                usleep(intdiv(-$priority - $now, 1000) + 1);
                continue;
            }
            $this->queue->extract();
            unset($this->tasks[$id]);
            if ($task !== null) {
                $task[0](...$task[1]);
            }
        }
    }
}
