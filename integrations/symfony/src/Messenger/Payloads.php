<?php

declare(strict_types=1);

namespace mexti\Symfony\Messenger;

use mexti\Run;
use Symfony\Component\Messenger\Envelope;
use Symfony\Component\Messenger\Exception\MessageDecodingFailedException;
use Symfony\Component\Messenger\Exception\TransportException;
use Symfony\Component\Messenger\Stamp\TransportMessageIdStamp;
use Symfony\Component\Messenger\Transport\Serialization\SerializerInterface;

/**
 * Turns a message into an entry's payload, and back. In "format" 1 that has the serializer's "body" and "headers", and
 * as "attempts" the number of the entry's attempts that had been made when Messenger last retried it.
 */
final class Payloads
{
    private const LARGEST = 1024 * 1024;

    /** A new message leaves room for the stamps and traces of its failures, so that it can be stored with them too. */
    private const LARGEST_NEW = 768 * 1024;

    public function __construct(private readonly SerializerInterface $serializer)
    {
    }

    /** @return array<array-key, mixed> */
    public function encode(Envelope $envelope, int $attempts = 0): array
    {
        $payload = $this->serializer->encode($envelope->withoutAll(TransportMessageIdStamp::class));
        $payload += ['format' => 1, 'attempts' => $attempts];
        $size = strlen(serialize($payload));
        if ($size > ($envelope->last(MextiReceivedStamp::class) ? self::LARGEST : self::LARGEST_NEW)) {
            throw new TransportException(sprintf(
                'The message %s takes %s bytes, and mexti stores up to 768 KiB. '
                . 'Put its data in a file or a table, and give the message the path or the id.',
                $envelope->getMessage()::class,
                number_format($size),
            ));
        }
        return $payload;
    }

    public function decode(mixed $payload): Envelope
    {
        if (!is_array($payload) || ($payload['format'] ?? null) !== 1) {
            throw new MessageDecodingFailedException('This entry is no message of this mexti/symfony release.');
        }
        return $this->serializer->decode(['body' => $payload['body'], 'headers' => $payload['headers'] ?? []]);
    }

    /** How many attempts since the last retry have ended with no word from Messenger. */
    public static function crashes(Run $run): int
    {
        return $run->attempt - 1 - (is_array($run->payload) ? (int) ($run->payload['attempts'] ?? 0) : 0);
    }
}
