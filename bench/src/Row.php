<?php

declare(strict_types=1);

namespace mexti\Bench;

/** The parts of a row in one of the scheduler's tables. */
final class Row
{
    public static function of(string ...$cells): string
    {
        return '| ' . implode(' | ', $cells) . " |\n";
    }

    public static function verdict(string $target, bool $isMet): string
    {
        return $target . ($isMet ? ' met' : ' **missed**');
    }

    /** Our rate against another, which should be at least $target times that. */
    public static function ratio(
        string $store,
        string $measure,
        float $ours,
        string $against,
        float $theirs,
        ?float $target = null,
    ): string {
        $verdict = $target === null ? '' : self::verdict("{$target}×", $ours / $theirs >= $target);
        $cells = [number_format($ours), "$against: " . number_format($theirs), sprintf('%.2f×', $ours / $theirs)];
        return self::of($store, $measure, ...$cells, ...[$verdict]);
    }
}
