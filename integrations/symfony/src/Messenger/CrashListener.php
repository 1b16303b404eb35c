<?php

declare(strict_types=1);

namespace mexti\Symfony\Messenger;

use Psr\Container\ContainerInterface;
use Symfony\Component\EventDispatcher\EventDispatcherInterface;
use Symfony\Component\EventDispatcher\EventSubscriberInterface;
use Symfony\Component\Messenger\Event\WorkerMessageFailedEvent;
use Symfony\Component\Messenger\Event\WorkerMessageReceivedEvent;
use Symfony\Component\Messenger\Exception\UnrecoverableMessageHandlingException;
use Symfony\Component\Messenger\Stamp\SentToFailureTransportStamp;

/** Fails a message that keeps killing its worker, which Messenger would never see fail, without handling it again. */
final class CrashListener implements EventSubscriberInterface
{
    /** @param ContainerInterface|null $failureTransports By the name of the transport that they serve. */
    public function __construct(private readonly ?ContainerInterface $failureTransports = null)
    {
    }

    /** @return array<string, array{string, int}> */
    public static function getSubscribedEvents(): array
    {
        return [WorkerMessageReceivedEvent::class => ['onReceived', -1024]];
    }

    public function onReceived(WorkerMessageReceivedEvent $event, string $name, EventDispatcherInterface $events): void
    {
        [$envelope, $transport] = [$event->getEnvelope(), $event->getReceiverName()];
        $stamp = Stamps::last($envelope, MextiReceivedStamp::class);
        $verdict = $stamp?->verdict;
        if ($stamp === null || $verdict === null) {
            return;
        }
        $event->shouldHandle(false);
        $cause = new UnrecoverableMessageHandlingException($verdict);
        $events->dispatch(new WorkerMessageFailedEvent($envelope, $transport, $cause));

        $isSentOn = $this->failureTransports?->has($transport) && !$envelope->last(SentToFailureTransportStamp::class);
        $stamp->reservation?->fail($verdict, keep: !$isSentOn);
    }
}
