<?php

namespace mexti;

/**
 * A crontab(5) expression in a time zone. An optional sixth field comes first, and is seconds; a seventh comes last,
 * and is the year. "CRON_TZ=Europe/Berlin " in front gives the zone.
 */
final class Cron
{
    /** @throws \ValueError If the expression is bad or impossible, or the zone unknown. */
    public function __construct(string $expression, \DateTimeZone|string|null $timezone = null)
    {
    }

    /** The first occurrence strictly after a time, by default Timer::now(). */
    public function next(?\DateTimeInterface $after = null): \DateTimeImmutable
    {
    }

    /** The last occurrence at or before a time, by default Timer::now(). */
    public function previous(?\DateTimeInterface $atOrBefore = null): \DateTimeImmutable
    {
    }
}
