<?php

declare(strict_types=1);

namespace mexti\Bench;

use Generator;
use RedisServer;
use Script;

/** What a worker's tasks cost each other, and what its modes cost, as rows of a Markdown table. */
final class WorkerContest
{
    public const HEADER = "| Worker on | Measure | mexti | Against | Ratio | Target |\n|---|---|--:|--:|--:|---|\n";

    private const RUNS = 3;

    public function __construct(private readonly RedisServer $redis)
    {
    }

    /** @return Generator<string> */
    public function rows(): Generator
    {
        [$beside, $alone] = $this->rates('SQLite', ['worker', 'chain', 500], ['worker', 'chain', 0]);
        yield Row::ratio('SQLite', 'Fire beside 500 idle tasks', $beside, 'alone', $alone, 0.8);
        [$beside, $alone] = $this->rates('SQLite', ['worker', 'forked beside', 20_000], ['worker', 'forked beside', 0]);
        yield Row::ratio('SQLite', 'Fire with `fork: true` beside a busy `fork: false`', $beside, 'alone', $alone, 0.3);
        yield from $this->idle();
        yield $this->start();
        yield from $this->modes('Redis');
        yield from $this->modes('SQLite');
    }

    /** @return Generator<string> */
    private function idle(): Generator
    {
        $start = fn (string $kind): Workload => new Workload('worker', 'idle', $this->newStore($kind), 1000);
        foreach (['Redis' => $start('Redis'), 'SQLite' => $start('SQLite')] as $kind => $worker) {
            $percent = 100 * $worker->figures()['share'];
            $verdict = Row::verdict('under 1%', $percent < 1);
            yield Row::of($kind, 'Load on a core of 1,000 idle tasks', sprintf('%.2f%%', $percent), '', '', $verdict);
        }
    }

    private function start(): string
    {
        $this->newStore('Redis');
        $proxy = new Script([PHP_BINARY, '-n', __DIR__ . '/../../php-tests/support/proxy.php', "{$this->redis->port}"]);
        $store = "redis://127.0.0.1:{$proxy->line()}";
        $proxy->tell('0.003');
        $proxy->line();
        $seconds = Workload::run('worker', 'start', $store, 1000)['seconds'];
        $proxy->kill();
        $verdict = Row::verdict('under 1 s', $seconds < 1);
        return Row::of('Redis', 'Start with 1,000 tasks, 3 ms away', sprintf('%.2f s', $seconds), '', '', $verdict);
    }

    /** @return Generator<string> */
    private function modes(string $kind): Generator
    {
        [$forked, $job] = $this->rates($kind, ['mexti', 'fork', 300], ['worker', 'job', 300]);
        yield Row::ratio($kind, 'Fire with `fork: true`', $forked, 'a `Job`', $job, 0.8);

        [$reused, $direct] = $this->rates($kind, ['worker', 'reused', 30_000], ['worker', 'in the worker', 60_000]);
        Workload::run('laravel', 'set', $store = $this->newStore($kind), 3000);
        $laravel = Workload::run('laravel', 'fire', $store, 3000)['rate'];
        yield Row::ratio($kind, 'Fire with `reuse: 1000`', $reused, 'Laravel', $laravel, 10);
        yield Row::ratio($kind, 'Fire with `reuse: 1000`', $reused, '`fork: false`', $direct, 0.25);

        $sleeping = Workload::run('worker', 'reused, sleeping', $this->newStore($kind), 6400)['rate'];
        yield Row::ratio($kind, 'The same with 16 children that sleep 10 ms', $sleeping, 'the sleeps allow', 1600, 0.9);
    }

    /**
     * The median rate of each, from runs in turn.
     *
     * @param array{string, string, int} ...$workloads
     * @return list<float>
     */
    private function rates(string $kind, array ...$workloads): array
    {
        for ($run = 0; $run < self::RUNS; $run++) {
            foreach ($workloads as $index => [$file, $name, $number]) {
                $rates[$index][] = Workload::run($file, $name, $this->newStore($kind), $number)['rate'];
            }
        }
        return array_map(Measure::median(...), $rates);
    }

    private function newStore(string $kind): string
    {
        if ($kind === 'SQLite') {
            return 'sqlite:' . scratch(uniqid('worker-') . '.db');
        }
        $this->redis->cli('FLUSHALL');
        return $this->redis->url;
    }
}
