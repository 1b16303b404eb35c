<?php

declare(strict_types=1);

namespace mexti\Laravel\Schedule;

use Illuminate\Console\Events\ScheduledBackgroundTaskFinished;
use Illuminate\Console\Events\ScheduledTaskFailed;
use Illuminate\Console\Events\ScheduledTaskSkipped;
use Illuminate\Console\Scheduling\Event;
use Illuminate\Console\Scheduling\Schedule;
use Illuminate\Console\Scheduling\ScheduleRunCommand;
use Illuminate\Contracts\Debug\ExceptionHandler;
use Illuminate\Contracts\Events\Dispatcher;
use mexti\Command;
use mexti\Job;
use mexti\JobResult;
use mexti\JobStatus;
use mexti\Laravel\Store;
use mexti\StoreException;
use mexti\Timer;
use RuntimeException;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\OutputInterface;
use Throwable;

/** Laravel's schedule:run, which still decides what is due, with mexti's mutexes and a history. */
final class MinuteCommand extends ScheduleRunCommand
{
    /** @var string */
    protected $signature = 'mexti:schedule-run
        {--whisper : Say nothing if no event is due}
        {--event= : Run only this background event, which another process has found due}';

    /** @var string */
    protected $description = 'Run the events of this minute, as mexti:schedule does each minute';

    private Mutexes $mutexes;

    private History $history;

    private ?Throwable $thrown = null;

    /** Runs this command in a process that is killed whole, with all that it has started, if it crashes. */
    public static function start(string ...$options): void
    {
        // The path that was typed may lead through a link, which a deploy points at the new release.
        $artisan = $_SERVER['argv'][0] ?? '';
        $artisan = str_starts_with($artisan, '/') && basename($artisan) === 'artisan' ? $artisan : base_path('artisan');
        $command = [PHP_BINARY, $artisan, 'mexti:schedule-run', '--whisper', ...$options];
        (new Job(new Command($command, cwd: dirname($artisan))))
            ->onFinish(function (JobResult $result): void {
                if ($result->status !== JobStatus::Completed) {
                    report(new RuntimeException("A run of the schedule ended early: $result->reason"));
                }
            })
            ->start();
    }

    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $store = Store::current();
        $this->mutexes = new Mutexes($store->aside());
        $this->history = new History($store->scheduler);
        $this->schedule = app(Schedule::class);
        $this->dispatcher = app(Dispatcher::class);
        $this->handler = app(ExceptionHandler::class);

        $this->dispatcher->listen(ScheduledTaskFailed::class, function (ScheduledTaskFailed $failure): void {
            $this->thrown = $failure->exception;
        });
        foreach ($this->schedule->events() as $event) {
            $this->mutexes->adopt($event);
        }

        $key = $input->getOption('event');
        if (is_string($key)) {
            $this->runInThisProcess($key);
            return self::SUCCESS;
        }
        $status = (int) parent::execute($input, $output);
        // Waits for the background events.
        Timer::loop();
        return $status;
    }

    /** @param Event $event */
    protected function runSingleServerEvent(mixed $event): void
    {
        try {
            $isFirst = $this->mutexes->isFirst($event, $this->startedAt);
        } catch (StoreException $e) {
            $this->reportUnstarted($event, $e);
            return;
        }
        if ($isFirst) {
            $this->runEvent($event);
        } else {
            $this->line("Skipping [{$event->getSummaryForDisplay()}], which another server has taken.");
        }
    }

    /**
     * Laravel would detach a background event, which then could hold no lease.
     *
     * @param Event $event
     */
    protected function runEvent(mixed $event): void
    {
        if ($event->runInBackground) {
            self::start('--event=' . (string) array_search($event, $this->eventsByKey(), true));
        } else {
            $this->runRecorded($event);
        }
    }

    private function runInThisProcess(string $key): void
    {
        $event = $this->eventsByKey()[$key] ?? throw new RuntimeException("The schedule no longer has the event $key.");
        $event->runInBackground = false;
        if ($this->runRecorded($event)) {
            $this->dispatcher->dispatch(new ScheduledBackgroundTaskFinished($event));
        }
    }

    /** Returns false if the event was skipped. */
    private function runRecorded(Event $event): bool
    {
        try {
            if ($this->history->isPaused($event) || !$this->mutexes->holdIfNeeded($event)) {
                $this->dispatcher->dispatch(new ScheduledTaskSkipped($event));
                return false;
            }
        } catch (StoreException $e) {
            $this->reportUnstarted($event, $e);
            return false;
        }
        $this->history->record($event, function () use ($event): ?string {
            $this->thrown = null;
            parent::runEvent($event);
            return $this->reasonOfFailure($event);
        });
        $this->mutexes->forget($event);
        return true;
    }

    private function reasonOfFailure(Event $event): ?string
    {
        if ($this->thrown) {
            return $this->thrown::class . ": {$this->thrown->getMessage()}";
        }
        return $event->exitCode ? "The event ended with status $event->exitCode" : null;
    }

    private function reportUnstarted(Event $event, StoreException $cause): void
    {
        $e = new RuntimeException("[{$event->getSummaryForDisplay()}] did not run: {$cause->getMessage()}", 0, $cause);
        $this->dispatcher->dispatch(new ScheduledTaskFailed($event, $e));
        $this->handler->report($e);
    }

    /** @return array<string, Event> By a key that is the same in another process. */
    private function eventsByKey(): array
    {
        [$events, $counts] = [[], []];
        foreach ($this->schedule->events() as $event) {
            $name = $event->mutexName();
            $counts[$name] = ($counts[$name] ?? 0) + 1;
            $events["$name#$counts[$name]"] = $event;
        }
        return $events;
    }
}
