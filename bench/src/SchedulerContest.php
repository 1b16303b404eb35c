<?php

declare(strict_types=1);

namespace mexti\Bench;

use Fpm;
use Generator;
use RedisServer;
use RuntimeException;
use Script;

/** The scheduler's figures on SQLite or Redis, as rows of a Markdown table. Time is by the clock. */
final class SchedulerContest
{
    public const HEADER = "| Measure | mexti | Against | Ratio |\n|---|--:|--:|--:|\n";

    private const RUNS = 3;

    /** How many are set or fired in one run. */
    private readonly int $entries;

    /** @param RedisServer|null $redis Without one, the store is SQLite. */
    public function __construct(private readonly ?RedisServer $redis)
    {
        $this->entries = $redis ? 10_000 : 4000;
    }

    /** @return Generator<string> */
    public function rows(): Generator
    {
        yield from $this->againstLaravel();
        yield self::lateness($this->newStore());
        yield $this->request(new Fpm());
        yield from $this->backlog(1_000_000);
        $this->redis?->cli('FLUSHALL');
    }

    public static function lateness(string $store): string
    {
        ['seconds' => $seconds, 'early' => $early] = Workload::run('mexti', 'late', $store, 200);
        return Row::of('Median lateness', sprintf('%.2f ms', $seconds * 1e3) . ($early ? ', some early' : ''), '', '');
    }

    /**
     * With so many entries waiting, against the same with 100,000.
     *
     * @return Generator<string>
     */
    public function backlog(int $waiting): Generator
    {
        [$small, $large] = [$this->among(100_000), $this->among($waiting)];
        $among = 'among ' . number_format($waiting);
        $labels = ['Set' => "Set $among, a second", 'Fire' => "Fire $among, a second"];
        foreach ($labels + ['MiB' => "The worker's MiB $among"] as $measure => $label) {
            yield Row::of($label, ...Row::ratio($large[$measure], 'among 100,000', $small[$measure]));
        }
    }

    /** @return Generator<string> */
    private function againstLaravel(): Generator
    {
        $runs = [];
        for ($run = 0; $run < self::RUNS; $run++) {
            foreach (['mexti', 'laravel'] as $name) {
                [$store, $before] = [$this->newStore(), $this->redis?->info('used_memory')];
                $runs['set'][$name][] = Workload::run($name, 'set', $store, $this->entries)['rate'];
                $runs['bytes'][$name][] = ($this->redis?->info('used_memory') - $before) / $this->entries;
                $fired = Workload::run($name, 'fire', $store, $this->entries);
                $runs['fire'][$name][] = $fired['rate'];
                if ($fired['checksum'] !== array_sum(range(1, $this->entries))) {
                    throw new RuntimeException("$name did not fire each entry once");
                }
            }
        }
        $labels = ['set' => 'Set, a second', 'fire' => 'Fire, a second'];
        foreach ($labels + ($this->redis ? ['bytes' => 'Bytes for an entry'] : []) as $measure => $label) {
            ['mexti' => $ours, 'laravel' => $theirs] = array_map(Measure::median(...), $runs[$measure]);
            yield Row::of($label, ...Row::ratio($ours, 'Laravel', $theirs));
        }
    }

    /** A worker is running, as it would be, so the request is not the only user of an SQLite file. */
    private function request(Fpm $fpm): string
    {
        file_put_contents(scratch('store'), $store = $this->newStore());
        $code = '(new mexti\Scheduler($argv[1]))->task("end", "time")->start(); echo "\n"; mexti\Timer::loop();';
        ($worker = new Script([PHP_BINARY, '-r', $code, $store]))->line();
        $request = fn (): float => (float) $fpm->request(realpath(__DIR__ . '/../scheduler/request.php'))
            ?: throw new RuntimeException('The request failed');
        $seconds = Measure::median(array_map($request, range(1, 500)));
        $worker->kill();
        return Row::of('One `at()` in a php-fpm request', sprintf('%.2f ms', $seconds * 1e3), '', '');
    }

    /** @return array{Set: float, Fire: float, MiB: float} */
    private function among(int $waiting): array
    {
        Workload::run('mexti', 'fill', $store = $this->newStore(), $waiting);
        $set = Workload::run('mexti', 'set among', $store, $this->entries, $waiting);
        Workload::run('mexti', 'make due', $store, 30_000, $waiting);
        $fire = Workload::run('mexti', 'fire', $store, 30_000);
        return ['Set' => $set['rate'], 'Fire' => $fire['rate'], 'MiB' => $fire['bytes'] / 2 ** 20];
    }

    private function newStore(): string
    {
        array_map('unlink', glob(scratch('tasks.db*')));
        $this->redis?->cli('FLUSHALL');
        return $this->redis->url ?? 'sqlite:' . scratch('tasks.db');
    }
}
