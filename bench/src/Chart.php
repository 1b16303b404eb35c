<?php

declare(strict_types=1);

namespace mexti\Bench;

/** A bar for each contest: how many times as fast as its peer ours is. */
final class Chart
{
    private const LEFT = 480;
    private const LONGEST = 325;
    private const ROW = 24;

    /** @param list<Contest> $contests */
    public static function svg(array $contests): string
    {
        $perTimes = self::LONGEST / max(1, ...array_map(self::ratio(...), $contests));
        [$marks, $y] = ['', 40];
        foreach ($contests as $contest) {
            $marks .= self::bar($contest, $y, $perTimes);
            $y += self::ROW;
        }
        [$height, $even] = [$y + 26, self::LEFT + (int) round($perTimes)];
        return <<<SVG
            <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 860 $height" font-family="sans-serif" font-size="13">
            <rect width="860" height="$height" fill="#fff"/>
            <text x="12" y="22" font-weight="bold">How many times as fast mexti is, in CPU time</text>
            $marks<path d="M$even 34V$y" stroke="#222" stroke-dasharray="3"/>
            <text x="$even" y="$y" dy="16" text-anchor="middle">equal</text>
            </svg>

            SVG;
    }

    private static function ratio(Contest $contest): float
    {
        return $contest->ratioTo($contest->rival());
    }

    private static function bar(Contest $contest, int $y, float $perTimes): string
    {
        [$ours, $peer] = [$contest->names[0], $contest->rival()];
        $ratio = self::ratio($contest);
        $label = htmlspecialchars("$contest->workload, " . number_format($contest->n) . ": $ours / $peer");
        $width = (int) round($ratio * $perTimes);
        return sprintf('<text x="%d" y="%d" text-anchor="end">%s</text>', self::LEFT - 8, $y + 13, $label)
            . sprintf('<rect x="%d" y="%d" width="%d" height="17" fill="#5b8fc7"/>', self::LEFT, $y, $width)
            . sprintf('<text x="%d" y="%d">%.1f×</text>', self::LEFT + $width + 6, $y + 13, $ratio) . "\n";
    }
}
