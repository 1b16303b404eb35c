<?php

declare(strict_types=1);

namespace mexti\Symfony\Messenger;

use Symfony\Component\Messenger\Stamp\NonSendableStampInterface;

/** Gives a message its id. It replaces the waiting message of that id, and can be moved or cancelled by it. */
final class MextiIdStamp implements NonSendableStampInterface
{
    public function __construct(public readonly int|string $id)
    {
    }
}
