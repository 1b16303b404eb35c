<?php

declare(strict_types=1);

namespace mexti\Symfony\Messenger;

use Symfony\Component\Messenger\Envelope;
use Symfony\Component\Messenger\Stamp\StampInterface;

/** Envelope::last() with its type, which Symfony 5.4 does not declare. */
final class Stamps
{
    /**
     * @template T of StampInterface
     * @param class-string<T> $class
     * @return T|null
     */
    public static function last(Envelope $envelope, string $class): ?StampInterface
    {
        /** @var T|null */
        return $envelope->last($class);
    }
}
