<?php

declare(strict_types=1);

namespace mexti\Symfony\Messenger;

use Closure;
use DateTimeInterface;
use mexti\Entry;
use mexti\EntryState;
use mexti\Reservation;
use mexti\Scheduler;
use mexti\StoreException;
use mexti\Symfony\Store;
use Symfony\Component\Messenger\Envelope;
use Symfony\Component\Messenger\Exception\LogicException;
use Symfony\Component\Messenger\Exception\MessageDecodingFailedException;
use Symfony\Component\Messenger\Exception\TransportException;
use Symfony\Component\Messenger\Stamp\DelayStamp;
use Symfony\Component\Messenger\Stamp\ErrorDetailsStamp;
use Symfony\Component\Messenger\Stamp\RedeliveryStamp;
use Symfony\Component\Messenger\Stamp\SentToFailureTransportStamp;
use Symfony\Component\Messenger\Stamp\TransportMessageIdStamp;
use Symfony\Component\Messenger\Transport\Receiver\ListableReceiverInterface;
use Symfony\Component\Messenger\Transport\Receiver\MessageCountAwareInterface;
use Symfony\Component\Messenger\Transport\Serialization\SerializerInterface;
use Symfony\Component\Messenger\Transport\SetupableTransportInterface;
use Symfony\Component\Messenger\Transport\TransportInterface;

/** A transport is a task, and a message is an entry of it. */
final class MextiTransport implements
    TransportInterface,
    ListableReceiverInterface,
    MessageCountAwareInterface,
    SetupableTransportInterface
{
    private readonly Payloads $payloads;

    /** @param int $maxCrashes How many workers may be lost with one message before it is failed. */
    public function __construct(
        private readonly Store $store,
        private readonly Intake $intake,
        SerializerInterface $serializer,
        private readonly string $task,
        private readonly int $maxCrashes,
    ) {
        $this->payloads = new Payloads($serializer);
    }

    public function setup(): void
    {
        self::guarded($this->store->makeTables(...));
    }

    public function send(Envelope $envelope): Envelope
    {
        $delay = max(0, Stamps::last($envelope, DelayStamp::class)?->getDelay() ?? 0) / 1000;
        $id = self::guarded(fn (): string => $this->write($envelope, $delay));
        return $envelope->with(new TransportMessageIdStamp($id));
    }

    /** @return list<Envelope> One at most, whatever the size that Symfony 8.1 asks for. */
    public function get(int $fetchSize = 1): array
    {
        return self::guarded(function (): array {
            $reservation = $this->intake->next($this->store->scheduler(), $this->task);
            return $reservation ? $this->receive($reservation) : [];
        });
    }

    public function ack(Envelope $envelope): void
    {
        $this->end($envelope, fn (Reservation $reservation): bool => $reservation->complete());
    }

    /** After a retry this does nothing, since send() has handed the entry back. */
    public function reject(Envelope $envelope): void
    {
        $reason = self::reason($envelope);
        $this->end($envelope, fn (Reservation $reservation): bool => $reservation->fail($reason, keep: false));
    }

    /** As with Doctrine's transport, a message counts, and is listed, once its delay has passed. */
    public function getMessageCount(): int
    {
        $status = $this->inTransaction(fn (Scheduler $scheduler): array => $scheduler->status($this->task));
        return $status[$this->task]['overdue'] ?? 0;
    }

    /** @return iterable<Envelope> */
    public function all(?int $limit = null): iterable
    {
        $left = min($limit ?? PHP_INT_MAX, $this->getMessageCount());
        try {
            foreach ($this->inTransaction(fn (Scheduler $it): iterable => $it->entries($this->task)) as $entry) {
                if ($left-- <= 0) {
                    return;
                }
                yield $this->listed($entry);
            }
        } catch (StoreException $e) {
            throw new TransportException($e->getMessage(), 0, $e);
        }
    }

    public function find(mixed $id): ?Envelope
    {
        $entry = $this->inTransaction(fn (Scheduler $it): ?Entry => $it->entry($this->task, (string) $id));
        return $entry && $entry->state !== EntryState::Running ? $this->listed($entry) : null;
    }

    /** Gives the message with this id another time. Returns false if there is no such message. */
    public function move(int|string $id, DateTimeInterface $time): bool
    {
        return $this->inTransaction(fn (Scheduler $scheduler): bool => $scheduler->move($this->task, $id, $time));
    }

    /** Removes the message with this id. Returns false if there is no such message. */
    public function cancel(int|string $id): bool
    {
        return $this->inTransaction(fn (Scheduler $scheduler): bool => $scheduler->cancel($this->task, $id));
    }

    private function write(Envelope $envelope, float $delay): string
    {
        $received = Stamps::last($envelope, MextiReceivedStamp::class);
        $hasFailed = $envelope->last(SentToFailureTransportStamp::class) !== null;
        $isRetry = $received !== null && $received->task === $this->task
            && RedeliveryStamp::getRetryCountFromEnvelope($envelope) > $received->retries;

        $reservation = $received?->reservation;
        if ($isRetry && !$hasFailed && $reservation) {
            // One step, which leaves alone a newer message of the same id.
            $payload = $this->payloads->encode($envelope, $reservation->run->attempt);
            $reservation->release($delay, self::reason($envelope), $payload);
            return (string) $reservation->run->id;
        }
        $payload = $this->payloads->encode($envelope);
        if ($isRetry || $hasFailed) {
            // The handler may have left Doctrine's connection dead, or in a transaction that nobody will commit.
            return $this->store->scheduler()->push($this->task, $payload, $delay);
        }
        $id = Stamps::last($envelope, MextiIdStamp::class)?->id;
        return $this->store->inTransaction(function (Scheduler $scheduler) use ($id, $payload, $delay): string {
            if ($id === null) {
                return $scheduler->push($this->task, $payload, $delay);
            }
            $scheduler->at($this->task, $id, microtime(true) + $delay, $payload);
            return (string) $id;
        });
    }

    /** @return list<Envelope> */
    private function receive(Reservation $reservation): array
    {
        $run = $reservation->run;
        $crashes = Payloads::crashes($run);
        $verdict = $crashes >= $this->maxCrashes ? "$crashes workers were lost while they had this message." : null;
        if ($verdict !== null && $crashes > $this->maxCrashes) {
            // Even decoding it, or sending it to the failure transport, has killed a worker.
            $reservation->fail($verdict);
            return [];
        }
        try {
            $envelope = $this->payloads->decode($run->payload);
        } catch (MessageDecodingFailedException $e) {
            // It is kept as failed, to be retried once a deploy has brought its class back.
            $reservation->fail($e->getMessage());
            throw $e;
        }
        $retries = RedeliveryStamp::getRetryCountFromEnvelope($envelope);
        $stamp = new MextiReceivedStamp($this->task, $run->id ?? '', $reservation, $retries, $verdict);
        return [$envelope->with($stamp, new TransportMessageIdStamp((string) $run->id))];
    }

    private function listed(Entry $entry): Envelope
    {
        return $this->payloads->decode($entry->payload)
            ->with(new MextiReceivedStamp($this->task, $entry->id), new TransportMessageIdStamp((string) $entry->id));
    }

    /** @param Closure(Reservation): bool $settle */
    private function end(Envelope $envelope, Closure $settle): void
    {
        $received = Stamps::last($envelope, MextiReceivedStamp::class)
            ?? throw new LogicException('This message did not come from a transport of mexti.');
        self::guarded(fn (): bool => $received->reservation
            ? $settle($received->reservation)
            : $this->store->scheduler()->cancel($received->task, $received->id));
    }

    private static function reason(Envelope $envelope): string
    {
        $error = Stamps::last($envelope, ErrorDetailsStamp::class);
        return $envelope->getMessage()::class
            . ($error ? ": {$error->getExceptionClass()}: {$error->getExceptionMessage()}" : ' was rejected');
    }

    /**
     * @template T
     * @param Closure(Scheduler): T $call
     * @return T
     */
    private function inTransaction(Closure $call): mixed
    {
        return self::guarded(fn (): mixed => $this->store->inTransaction($call));
    }

    /**
     * @template T
     * @param Closure(): T $call
     * @return T
     */
    private static function guarded(Closure $call): mixed
    {
        try {
            return $call();
        } catch (StoreException $e) {
            throw new TransportException($e->getMessage(), 0, $e);
        }
    }
}
