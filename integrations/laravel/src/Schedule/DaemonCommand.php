<?php

declare(strict_types=1);

namespace mexti\Laravel\Schedule;

use Illuminate\Console\Command;
use mexti\Laravel\Store;
use mexti\Timer;

/** Starts a new process for each minute, which therefore has the newest code and builds the schedule afresh. */
final class DaemonCommand extends Command
{
    /** @var string */
    protected $signature = 'mexti:schedule';

    /** @var string */
    protected $description = 'Run the schedule each minute, in the place of schedule:run in a crontab';

    public function handle(Store $store): int
    {
        // A store that can't be used should fail the deploy, and not the night's events.
        $store->aside()->status(Mutexes::MINUTES);

        Timer::cron('* * * * *', fn () => MinuteCommand::start(), 'UTC');
        if (extension_loaded('pcntl')) {
            // With no timer left, the loop ends once the events that are under way have.
            pcntl_signal(SIGTERM, fn (): bool => Timer::clearAll());
            pcntl_signal(SIGINT, fn (): bool => Timer::clearAll());
        }
        $this->info('The schedule runs from the next minute on.');
        Timer::loop();
        return self::SUCCESS;
    }
}
