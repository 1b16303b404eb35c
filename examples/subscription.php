<?php

/**
 * Bills a subscription each month, and skips no month when a card is declined. It runs on a frozen clock, so half a
 * year takes no time.
 */

declare(strict_types=1);

use mexti\{CatchUp, Run, Scheduler, Timer};

$since = new DateTimeImmutable('2027-01-31 09:00');
Timer::freeze($since);
$scheduler = new Scheduler('sqlite::memory:');

$scheduler->task('invoice', function (Run $run): void {
    if ($run->due->format('Y-m') > $run->payload['cardExpires']) {
        throw new RuntimeException('The card has expired');
    }
    echo "Billed $run->id for {$run->due->format('j F')}\n";
}, retryDelays: [86400, 3 * 86400])->start();

// Setting the same rule again changes only the payload.
$saveCard = function (string $expires) use ($scheduler, $since): void {
    $scheduler->repeat('invoice', 'blog', new DateInterval('P1M'), $since, ['cardExpires' => $expires], CatchUp::All);
};

$saveCard('2027-03');
Timer::advance(130 * 86400);

$entry = $scheduler->entry('invoice', 'blog');
echo "The invoice for {$entry->due->format('j F')} has failed $entry->failures times\n";
$saveCard('2030-01');
$scheduler->retry('invoice', 'blog');
Timer::advance(30 * 86400);
