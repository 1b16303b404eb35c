<?php

declare(strict_types=1);

namespace mexti\Bench;

/** What the peers store. */
final class Item
{
    public function __construct(public int $key)
    {
    }
}
