<?php

declare(strict_types=1);

namespace mexti\Bench;

/** Measures inside a benchmark's own process. */
final class Measure
{
    /** CPU seconds of this process and of the children that it has waited for. */
    public static function cpu(): float
    {
        $seconds = 0.0;
        foreach ([getrusage(), getrusage(1)] as $usage) {
            $seconds += $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec'];
            $seconds += ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e6;
        }
        return $seconds;
    }

    /** Peak resident memory in bytes, which unlike PHP's own count includes the extension's. */
    public static function peak(): int
    {
        preg_match('/^VmHWM:\s+(\d+)/m', file_get_contents('/proc/self/status'), $match);
        return 1024 * (int) $match[1];
    }

    /** @param list<int|float> $values */
    public static function median(array $values): float
    {
        sort($values);
        return ($values[intdiv(count($values) - 1, 2)] + $values[intdiv(count($values), 2)]) / 2;
    }
}
