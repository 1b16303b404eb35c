<?php

declare(strict_types=1);

namespace mexti\Bench;

use Generator;

/** The results of contests as a Markdown table, with a row for each peer. */
final class Table
{
    public const HEADER = "| Workload | n | mexti | Time | MiB | Against | Time | MiB | mexti's speed |\n"
        . "|---|--:|---|--:|--:|---|--:|--:|--:|\n";

    /** @return Generator<string> */
    public static function rows(Contest $contest): Generator
    {
        $ours = [$contest->workload, number_format($contest->n), ...self::cells($contest, $contest->names[0])];
        $peers = array_slice(array_keys($contest->results), 1);
        if (!$peers) {
            yield Row::of(...$ours, ...['', '', '', '']);
        }
        foreach ($peers as $peer) {
            yield Row::of(...$ours, ...self::cells($contest, $peer), ...[sprintf('%.2f×', $contest->ratioTo($peer))]);
            $ours = array_fill(0, count($ours), '');
        }
    }

    /** @return list<string> */
    private static function cells(Contest $contest, string $name): array
    {
        ['seconds' => $seconds, 'bytes' => $bytes, 'early' => $early] = $contest->results[$name];
        $label = $name . ($contest->workload === 'late' ? ", $early early" : '');
        return [$label, self::time($seconds), sprintf('%.0f', $bytes / 2 ** 20)];
    }

    private static function time(float $seconds): string
    {
        return match (true) {
            $seconds < 0.001 => sprintf('%.0f µs', $seconds * 1e6),
            $seconds < 0.02 => sprintf('%.2f ms', $seconds * 1e3),
            $seconds < 1 => sprintf('%.0f ms', $seconds * 1e3),
            default => sprintf('%.2f s', $seconds),
        };
    }
}
