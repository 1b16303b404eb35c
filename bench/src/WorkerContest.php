<?php

declare(strict_types=1);

namespace mexti\Bench;

use Generator;
use RedisServer;
use Script;

/** What a worker's tasks cost each other, and what its modes cost, as rows of a Markdown table. */
final class WorkerContest
{
    public const HEADER = "| Store | Measure | mexti | Against | Ratio |\n|---|---|--:|--:|--:|\n";

    private const RUNS = 3;

    public function __construct(private readonly RedisServer $redis)
    {
    }

    /** @return Generator<string> */
    public function modes(): Generator
    {
        yield from $this->modesOn('SQLite');
        yield from $this->modesOn('Redis');
    }

    /** @return Generator<string> */
    public function manyTasks(): Generator
    {
        [$beside, $alone] = $this->rates('SQLite', ['worker', 'chain', 500], ['worker', 'chain', 0]);
        yield Row::of('SQLite', 'Fire beside 500 idle tasks, a second', ...Row::ratio($beside, 'alone', $alone));
        [$beside, $alone] = $this->rates('SQLite', ['worker', 'forked beside', 20_000], ['worker', 'forked beside', 0]);
        $measure = 'Fire by default beside a busy `fork: false`, a second';
        yield Row::of('SQLite', $measure, ...Row::ratio($beside, 'alone', $alone));
        yield from $this->idle();
        yield $this->start();
    }

    /** @return Generator<string> */
    private function idle(): Generator
    {
        $start = fn (string $kind): Workload => new Workload('worker', 'idle', $this->newStore($kind), 1000);
        foreach (['Redis' => $start('Redis'), 'SQLite' => $start('SQLite')] as $kind => $worker) {
            $percent = 100 * $worker->figures()['share'];
            yield Row::of($kind, 'Load on a core of 1,000 idle tasks', sprintf('%.2f%%', $percent), '', '');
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
        return Row::of('Redis', 'Start with 1,000 tasks, 3 ms away', sprintf('%.2f s', $seconds), '', '');
    }

    /** @return Generator<string> */
    private function modesOn(string $kind): Generator
    {
        [$forked, $job] = $this->rates($kind, ['mexti', 'fork', 300], ['worker', 'job', 300]);
        [$reused, $direct] = $this->rates($kind, ['worker', 'reused', 30_000], ['worker', 'in the worker', 60_000]);
        $laravel = Measure::median(array_map(fn (): float => $this->laravel($kind), range(1, self::RUNS)));
        $sleeping = Workload::run('worker', 'reused, sleeping', $this->newStore($kind), 6400)['rate'];

        $row = fn (string $mode, float $ours, string $against, float $theirs): string =>
            Row::of($kind, "Fire $mode, a second", ...Row::ratio($ours, $against, $theirs));
        yield $row('by default', $forked, 'Laravel', $laravel);
        yield $row('by default', $forked, 'a `Job`', $job);
        yield $row('with `reuse: 1000`', $reused, 'Laravel', $laravel);
        yield $row('with `fork: false`', $direct, 'Laravel', $laravel);
        yield $row('with 16 reused children that sleep 10 ms', $sleeping, 'the sleeps allow', 1600);
    }

    private function laravel(string $kind): float
    {
        Workload::run('laravel', 'set', $store = $this->newStore($kind), 3000);
        return Workload::run('laravel', 'fire', $store, 3000)['rate'];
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
