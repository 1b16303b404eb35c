<?php

declare(strict_types=1);

namespace mexti\Symfony\Messenger;

use mexti\Reservation;
use Symfony\Component\Messenger\Stamp\NonSendableStampInterface;

/** Says which entry a message came from. */
final class MextiReceivedStamp implements NonSendableStampInterface
{
    /**
     * @param Reservation|null $reservation Null if the message was only looked up, as by messenger:failed:retry.
     * @param int $retries Messenger's own count when it was received.
     * @param string|null $verdict Why it must not be handled again, if it must not.
     */
    public function __construct(
        public readonly string $task,
        public readonly int|string $id,
        public readonly ?Reservation $reservation = null,
        public readonly int $retries = 0,
        public readonly ?string $verdict = null,
    ) {
    }
}
