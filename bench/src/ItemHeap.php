<?php

declare(strict_types=1);

namespace mexti\Bench;

use SplMinHeap;

/** @extends SplMinHeap<Item> */
final class ItemHeap extends SplMinHeap
{
    protected function compare(mixed $value1, mixed $value2): int
    {
        return $value2->key <=> $value1->key;
    }
}
