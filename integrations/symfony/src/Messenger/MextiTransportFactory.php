<?php

declare(strict_types=1);

namespace mexti\Symfony\Messenger;

use mexti\Symfony\Store;
use SensitiveParameter;
use Symfony\Component\Messenger\Exception\InvalidArgumentException;
use Symfony\Component\Messenger\Transport\Serialization\SerializerInterface;
use Symfony\Component\Messenger\Transport\TransportFactoryInterface;

/** Reads "mexti://", whose task is named as the transport is, and "mexti://task?max_crashes=3". */
final class MextiTransportFactory implements TransportFactoryInterface
{
    private const DSN = '~^\s*mexti://(?<task>[^?]*)\??(?<query>.*)$~is';

    public function __construct(private readonly Store $store, private readonly Intake $intake)
    {
    }

    /** @param array<array-key, mixed> $options */
    public function supports(#[SensitiveParameter] string $dsn, array $options): bool
    {
        return preg_match(self::DSN, $dsn) === 1;
    }

    /** @param array<array-key, mixed> $options */
    public function createTransport(
        #[SensitiveParameter] string $dsn,
        array $options,
        SerializerInterface $serializer,
    ): MextiTransport {
        preg_match(self::DSN, $dsn, $parts);
        parse_str(trim($parts['query']), $query);
        $options = $query + $options;
        $name = (string) ($options['transport_name'] ?? 'default');

        $unknown = array_diff(array_keys($options), ['transport_name', 'max_crashes']);
        if ($unknown !== []) {
            throw new InvalidArgumentException(sprintf(
                'The transport "%s" has options that mexti does not know: %s. Its only option is max_crashes.',
                $name,
                implode(', ', $unknown),
            ));
        }
        $maxCrashes = filter_var($options['max_crashes'] ?? 3, FILTER_VALIDATE_INT);
        if ($maxCrashes === false || $maxCrashes < 1) {
            throw new InvalidArgumentException("The max_crashes of the transport \"$name\" must be 1 or more.");
        }
        if (strpbrk($parts['task'], ':@') !== false) {
            throw new InvalidArgumentException(
                "The DSN of the transport \"$name\" names a server. Make it mexti://, and set MEXTI_STORE.",
            );
        }

        $task = rawurldecode(trim($parts['task'], " \t\r\n/")) ?: $name;
        $this->intake->register($name, $task);
        return new MextiTransport($this->store, $this->intake, $serializer, $task, $maxCrashes);
    }
}
