<?php

declare(strict_types=1);

namespace mexti\Bench;

/** A row of a Markdown table. */
final class Row
{
    public static function of(string ...$cells): string
    {
        return '| ' . implode(' | ', $cells) . " |\n";
    }

    /**
     * The last three cells of a row: our figure, another, and their ratio.
     *
     * @return list<string>
     */
    public static function ratio(float $ours, string $against, float $theirs): array
    {
        return [number_format($ours), "$against: " . number_format($theirs), sprintf('%.2f×', $ours / $theirs)];
    }
}
