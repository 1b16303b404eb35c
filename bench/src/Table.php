<?php

declare(strict_types=1);

namespace mexti\Bench;

/** Results as rows of a Markdown table. */
final class Table
{
    public const HEADER = "| Workload | n | Implementation | Time | MiB | mexti's speed | Target |\n"
        . "|---|--:|---|--:|--:|--:|---|\n";

    public static function rows(Contest $contest): string
    {
        $rows = '';
        foreach ($contest->results as $name => ['seconds' => $seconds, 'bytes' => $bytes, 'early' => $early]) {
            $isOurs = $name === $contest->names[0];
            $rows .= '| ' . implode(' | ', [
                $isOurs ? $contest->workload : '',
                $isOurs ? number_format($contest->n) : '',
                ($isOurs ? "**$name**" : $name) . ($contest->workload === 'late' ? ", $early early" : ''),
                self::time($seconds),
                sprintf('%.0f', $bytes / 2 ** 20),
                $isOurs ? '' : sprintf('%.2f×', $contest->ratioTo($name)),
                $name === ($contest->rival() ?? $name) ? self::verdict($contest) : '',
            ]) . " |\n";
        }
        return $rows;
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

    private static function verdict(Contest $contest): string
    {
        $more = $contest->rival() === null ? '' : ' more';
        $target = match (true) {
            $contest->target !== null => round($contest->target, 2) . '×',
            $contest->allowance !== null => sprintf('under %d ms%s', $contest->allowance * 1e3, $more),
            default => null,
        };
        return $target === null ? '' : $target . ($contest->meetsTarget() ? ' met' : ' **missed**');
    }
}
