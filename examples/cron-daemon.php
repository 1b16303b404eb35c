<?php

/** A crontab in one process. It runs until SIGTERM or Ctrl-C. */

declare(strict_types=1);

use mexti\Cron;
use mexti\Timer;

$schedule = [
    'heartbeat' => '*/2 * * * * *',
    'report' => '0 9 * * mon-fri',
    'invoices' => '30 2 L * *',
];

Timer::onError(fn (Throwable $error, int $id): bool => error_log("Timer $id failed: $error"));
// Not stop(), which would abandon any job that a timer has started.
if (extension_loaded('pcntl')) {
    pcntl_signal(SIGTERM, fn (): bool => Timer::clearAll());
    pcntl_signal(SIGINT, fn (): bool => Timer::clearAll());
}

foreach ($schedule as $name => $expression) {
    echo "$name is next due at ", (new Cron($expression, 'Europe/Berlin'))->next()->format('c'), "\n";
    Timer::cron($expression, function (DateTimeImmutable $occurrence) use ($name): void {
        echo "$name for ", $occurrence->format('c'), "\n";
    }, 'Europe/Berlin');
}

Timer::loop();
echo "stopped\n";
