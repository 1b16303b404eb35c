<?php

declare(strict_types=1);

namespace mexti\Laravel\Schedule;

use Closure;
use Illuminate\Console\Application;
use Illuminate\Console\Scheduling\CallbackEvent;
use Illuminate\Console\Scheduling\Event;
use Illuminate\Support\Str;
use mexti\Reservation;
use mexti\Scheduler;
use ReflectionFunction;
use ReflectionProperty;

/**
 * Shows each event as a task, whose runs are reservations. An event does not depend on this, so trouble with the store
 * is reported and stops nothing.
 */
final class History
{
    /** Another host may take the entry that this one has just pushed. */
    private const TRIES = 10;

    public function __construct(private readonly Scheduler $scheduler)
    {
    }

    public function isPaused(Event $event): bool
    {
        $task = self::taskOf($event);
        return rescue(fn (): bool => $this->scheduler->status($task)[$task]['paused'] ?? false, false);
    }

    /** @param Closure(): ?string $run Runs the event, and returns why it failed, if it did. */
    public function record(Event $event, Closure $run): void
    {
        /** @var Reservation|null $reservation */
        $reservation = rescue(fn (): ?Reservation => $this->begin(self::taskOf($event)));
        $reason = $run();
        if ($reservation) {
            // A good run with no output would only be counted.
            $output = "Ran {$event->getSummaryForDisplay()}";
            rescue(fn () => $reason === null ? $reservation->complete($output) : $reservation->fail($reason, false));
        }
    }

    /** A run that crashed has left its entry, which this one takes over as the next attempt. */
    private function begin(string $task): ?Reservation
    {
        $reservation = $this->scheduler->reserve($task);
        for ($tries = 0; $reservation === null && $tries < self::TRIES; $tries++) {
            $this->scheduler->push($task);
            $reservation = $this->scheduler->reserve($task);
        }
        return $reservation;
    }

    private static function taskOf(Event $event): string
    {
        $name = $event instanceof CallbackEvent
            ? ($event->description ?: self::nameOfCallback($event))
            : Str::after($event->command, Application::formatCommandString(''));
        // A task's name has up to 255 bytes.
        return mb_strcut("schedule:$name", 0, 255);
    }

    private static function nameOfCallback(CallbackEvent $event): string
    {
        $callback = (new ReflectionProperty(CallbackEvent::class, 'callback'))->getValue($event);
        if ($callback instanceof Closure) {
            $closure = new ReflectionFunction($callback);
            $file = Str::after((string) $closure->getFileName(), base_path() . '/');
            return "$file:" . (int) $closure->getStartLine();
        }
        is_callable($callback, true, $name);
        return $name;
    }
}
