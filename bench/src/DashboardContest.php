<?php

declare(strict_types=1);

namespace mexti\Bench;

use Database;
use Generator;
use RedisServer;
use SqlServer;

/** The dashboard on each store, as rows of a Markdown table. */
final class DashboardContest
{
    public const HEADER = "| Store | Measure | mexti | Against | Ratio |\n|---|---|--:|--:|--:|\n";

    public function __construct(
        private readonly int $tasks = 1000,
        private readonly int $entries = 1_000_000,
        private readonly int $seconds = 10,
        private readonly int $runs = 3,
    ) {
    }

    /** @return Generator<string> */
    public function rows(): Generator
    {
        yield from $this->on('SQLite', 'sqlite:' . scratch('dashboard.db'));
        yield from $this->on('Redis', ($redis = new RedisServer())->url);
        $redis->cli('FLUSHALL');
        foreach (['pgsql' => 'PostgreSQL', 'mysql' => 'MariaDB'] as $kind => $name) {
            yield from $this->on($name, (new Database($server = SqlServer::own($kind, '--durable')))->url);
            $server->kill();
        }
    }

    /** @return Generator<string> */
    public function on(string $name, string $store): Generator
    {
        Workload::run('dashboard', 'fill', $store, $this->tasks, $this->entries);
        $times = Workload::run('dashboard', 'pages', $store);
        $others = array_diff_key($times, ['overview' => 0]);
        $slowest = array_search(max($others), $others);
        $measures = ['overview' => 'The overview', $slowest => "The slowest other page, `/$slowest`"];
        foreach ($measures as $page => $measure) {
            yield Row::of($name, $measure, sprintf('%.0f ms', $times[$page]), '', '');
        }

        for ($run = 0; $run < $this->runs; $run++) {
            $alone[] = Workload::run('dashboard', 'fire', $store, $this->seconds)['rate'];
            $reader = new Workload('dashboard', 'watch', $store, $this->seconds);
            $watched[] = Workload::run('dashboard', 'fire', $store, $this->seconds)['rate'];
            $reader->figures();
        }
        [$watched, $alone] = [Measure::median($watched), Measure::median($alone)];
        yield Row::of($name, 'Fire with the overview open, a second', ...Row::ratio($watched, 'with none', $alone));
    }
}
