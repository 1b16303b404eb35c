<?php

declare(strict_types=1);

namespace mexti\Bench;

use Fpm;
use RedisServer;
use RuntimeException;
use Script;

/** The scheduler's figures for one kind of store, as rows of a Markdown table. Time is by the clock. */
final class SchedulerContest
{
    public const HEADER = "| Store | Measure | mexti | Laravel | Ratio | Target |\n|---|---|--:|--:|--:|---|\n";

    private const RUNS = 3;

    /** How many are set or fired in one run. */
    private readonly int $entries;

    /** @param RedisServer|null $redis Without one, the store is SQLite. */
    public function __construct(private readonly ?RedisServer $redis)
    {
        $this->entries = $redis ? 10_000 : 4000;
    }

    /** The targets are how many times as fast as Laravel mexti should be. */
    public function againstLaravel(float $setTarget, float $fireTarget): string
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
        $medians = fn (string $measure): array => array_map(Measure::median(...), array_values($runs[$measure]));
        $rows = '';
        foreach (['set' => $setTarget, 'fire' => $fireTarget] as $measure => $target) {
            [$ours, $theirs] = $medians($measure);
            $cells = [number_format($ours), number_format($theirs), sprintf('%.2f×', $ours / $theirs)];
            $rows .= $this->row(ucfirst($measure) . ', a second', $cells, "{$target}×", $ours / $theirs >= $target);
        }
        $bytes = $medians('bytes');
        $size = $this->row('Bytes for an entry', array_map('number_format', $bytes), '250', $bytes[0] <= 250);
        return $rows . ($this->redis ? $size : '');
    }

    public function lateness(int $targetMs): string
    {
        ['seconds' => $seconds, 'early' => $early] = Workload::run('mexti', 'late', $this->newStore(), 200);
        $cells = [sprintf('%.2f ms', $seconds * 1e3) . ($early ? ', some early' : '')];
        return $this->row('Median lateness', $cells, "$targetMs ms", $seconds * 1e3 <= $targetMs && !$early);
    }

    public function forking(): string
    {
        $rate = Workload::run('mexti', 'fork', $this->newStore(), 300)['rate'];
        return $this->row('Fire with `fork: true`, a second', [number_format($rate)]);
    }

    /** A worker is running, as it would be, so the request is not the only user of an SQLite file. */
    public function request(Fpm $fpm): string
    {
        file_put_contents(scratch('store'), $store = $this->newStore());
        $code = '(new mexti\Scheduler($argv[1]))->task("end", "time")->start(); echo "\n"; mexti\Timer::loop();';
        ($worker = new Script([PHP_BINARY, '-r', $code, $store]))->line();
        $request = fn (): float => (float) $fpm->request(realpath(__DIR__ . '/../scheduler/request.php'))
            ?: throw new RuntimeException('The request failed');
        $seconds = Measure::median(array_map($request, range(1, 500)));
        $worker->kill();
        return $this->row('One `at()` in a php-fpm request', [sprintf('%.2f ms', $seconds * 1e3)]);
    }

    /** With so many entries waiting, against the same with 100,000. */
    public function backlog(int $waiting): string
    {
        [$small, $large] = [$this->among(100_000), $this->among($waiting)];
        $ratio = fn (string $measure): float => $large[$measure] / $small[$measure];
        $cells = fn (string $measure): array =>
            [number_format($large[$measure]), '', sprintf('%.2f× that among 100,000', $ratio($measure))];
        $among = 'among ' . number_format($waiting);
        return $this->row("Set $among, a second", $cells('Set'), '0.5×', $ratio('Set') >= 0.5)
            . $this->row("Fire $among, a second", $cells('Fire'), '0.5×', $ratio('Fire') >= 0.5)
            . $this->row("The worker's MiB $among", $cells('MiB'));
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

    /** @param list<string> $cells mexti's figure, Laravel's and their ratio, as far as there are any. */
    private function row(string $measure, array $cells, string $target = '', bool $isMet = false): string
    {
        $verdict = $target === '' ? '' : Row::verdict($target, $isMet);
        return Row::of($this->redis ? 'Redis' : 'SQLite', $measure, ...array_pad($cells, 3, ''), ...[$verdict]);
    }
}
