<?php

namespace mexti;

/**
 * What Scheduler::entries() gives. It reads a page at a time, and its keys count from 0.
 *
 * @implements \Iterator<int, Entry>
 */
final class EntryIterator implements \Iterator
{
    private function __construct()
    {
    }

    public function current(): ?Entry
    {
    }

    public function key(): ?int
    {
    }

    public function next(): void
    {
    }

    public function rewind(): void
    {
    }

    public function valid(): bool
    {
    }
}
