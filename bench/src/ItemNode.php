<?php

declare(strict_types=1);

namespace mexti\Bench;

use mexti\MinHeapNode;

final class ItemNode extends MinHeapNode
{
    public function __construct(public int $key)
    {
    }

    public function compare(MinHeapNode $b): int
    {
        return $this->key <=> $b->key;
    }
}
