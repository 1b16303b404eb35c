<?php

declare(strict_types=1);

namespace mexti\Bench;

use mexti\MinHeapNode;

/** An ItemNode that has to be called: the heap has no shortcut for a negation. */
final class CalledNode extends MinHeapNode
{
    public function __construct(public int $key)
    {
    }

    public function compare(MinHeapNode $b): int
    {
        return -($b->key <=> $this->key);
    }
}
