<?php

declare(strict_types=1);

namespace mexti\Bench;

use RuntimeException;

/** One workload at one size: ours against its peers, each in a process of its own, in alternating runs. */
final class Contest
{
    /** The peers that need an extension, which is loaded if PHP has it. */
    private const EXTENSIONS = ['Ds' => 'ds', 'Swoole\Timer' => 'swoole', 'EvTimer' => 'ev'];

    /** @var array<string, array{seconds: float, bytes: float, early: int}> Medians, by implementation. */
    public array $results = [];

    /**
     * @param non-empty-list<string> $names Ours, then the rivals, then any other peers.
     * @param int $rivals How many of the peers are rivals. The chart shows ours against the fastest of them.
     */
    public function __construct(
        public readonly string $workload,
        public readonly int $n,
        public readonly array $names,
        private readonly int $runs = 3,
        private readonly int $rivals = 1,
    ) {
    }

    public function run(): void
    {
        $samples = [];
        for ($run = 0; $run < $this->runs; $run++) {
            foreach (array_filter($this->names, self::isAvailable(...)) as $name) {
                $samples[$name][] = $this->runOnce($name);
            }
        }
        // Those that only show the cost of the loop give no checksum.
        $checksums = array_column(array_merge(...array_values($samples)), 'checksum');
        if (count(array_unique(array_filter($checksums, 'is_int'))) !== 1) {
            throw new RuntimeException("The checksums of $this->workload differ: " . json_encode($checksums));
        }
        $this->results = array_map(fn (array $runs): array => [
            'seconds' => Measure::median(array_column($runs, 'seconds')),
            'bytes' => Measure::median(array_column($runs, 'bytes')),
            'early' => array_sum(array_column($runs, 'early')),
        ], $samples);
    }

    /** The fastest of the rivals, if there is one. */
    public function rival(): ?string
    {
        $rivals = array_slice($this->names, 1, $this->rivals);
        usort($rivals, fn (string $a, string $b): int => $this->ratioTo($a) <=> $this->ratioTo($b));
        return $rivals[0] ?? null;
    }

    /** How many times as fast ours is. */
    public function ratioTo(string $peer): float
    {
        return $this->results[$peer]['seconds'] / $this->results[$this->names[0]]['seconds'];
    }

    private static function isAvailable(string $name): bool
    {
        return !isset(self::EXTENSIONS[$name]) || is_file(PHP_EXTENSION_DIR . '/' . self::EXTENSIONS[$name] . '.so');
    }

    /** @return array<string, int|float|null> */
    private function runOnce(string $name): array
    {
        $extension = self::EXTENSIONS[$name] ?? getenv('LIBRARY');
        $php = [PHP_BINARY, '-n', '-d', 'memory_limit=-1', '-d', "extension=$extension"];
        $command = [...$php, __DIR__ . '/../one.php', $this->workload, $name, (string) $this->n];
        $output = (string) shell_exec(implode(' ', array_map('escapeshellarg', $command)));
        return json_decode($output, true) ?? throw new RuntimeException("$this->workload, $name: $output");
    }
}
