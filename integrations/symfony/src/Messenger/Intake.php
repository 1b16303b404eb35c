<?php

declare(strict_types=1);

namespace mexti\Symfony\Messenger;

use mexti\Reservation;
use mexti\Scheduler;
use Symfony\Component\Console\Event\ConsoleCommandEvent;
use Symfony\Component\EventDispatcher\EventSubscriberInterface;
use Symfony\Component\Messenger\Event\WorkerStartedEvent;
use Symfony\Component\Messenger\Event\WorkerStoppedEvent;

/**
 * Lets messenger:consume spend its --sleep waiting for a message. The worker asks its transports in turn, and sleeps
 * for what is left of that time. If all of them are mexti's, the first waits for all, and each takes what is its own.
 */
final class Intake implements EventSubscriberInterface
{
    /** @var array<array-key, string> By the transport's name. */
    private array $tasks = [];

    /** @var list<string> The running worker's tasks, in its order. Empty if it has a transport of another kind. */
    private array $watched = [];

    private float $wait = 0.0;

    private ?Reservation $taken = null;

    /** @return array<string, string> */
    public static function getSubscribedEvents(): array
    {
        return [
            ConsoleCommandEvent::class => 'onCommand',
            WorkerStartedEvent::class => 'onWorkerStarted',
            WorkerStoppedEvent::class => 'onWorkerStopped',
        ];
    }

    public function register(string $transport, string $task): void
    {
        $this->tasks[$transport] = $task;
    }

    public function onCommand(ConsoleCommandEvent $event): void
    {
        if ($event->getCommand()?->getName() === 'messenger:consume') {
            $this->wait = max(0.0, (float) $event->getInput()->getOption('sleep'));
        }
    }

    public function onWorkerStarted(WorkerStartedEvent $event): void
    {
        $names = $event->getWorker()->getMetadata()->getTransportNames();
        $tasks = array_map(fn (int|string $name): string => $this->tasks[$name] ?? '', $names);
        $this->watched = in_array('', $tasks, true) ? [] : array_values(array_unique($tasks));
    }

    public function onWorkerStopped(): void
    {
        [$this->watched, $this->wait, $this->taken] = [[], 0.0, null];
    }

    public function next(Scheduler $scheduler, string $task): ?Reservation
    {
        if (!in_array($task, $this->watched, true)) {
            return $scheduler->reserve($task);
        }
        if ($task === $this->watched[0]) {
            $this->taken ??= $scheduler->reserve($this->watched, $this->wait);
        }
        if ($this->taken?->run->task !== $task) {
            return null;
        }
        [$reservation, $this->taken] = [$this->taken, null];
        return $reservation;
    }
}
