<?php

namespace mexti;

/**
 * A min-heap whose nodes can be moved and erased in O(log n). It holds either KeyNodes or nodes with their own
 * compare(). While a compare() runs, every change to that heap throws an Error.
 *
 * @template T of MinHeapNode
 * @implements \IteratorAggregate<int, T>
 */
class MinHeap implements \Countable, \IteratorAggregate
{
    /**
     * Adds a node, or adjusts it if it is in this heap already.
     *
     * @param T $n
     * @return int The new count.
     * @throws HeapException 1001 if the node is in another heap.
     * @tentative-return-type
     */
    public function insert(MinHeapNode $n): int
    {
    }

    /**
     * @param T $n
     * @return true
     * @throws HeapException 1000 if the node is in no heap, 1001 if it is in another.
     * @tentative-return-type
     */
    public function erase(MinHeapNode $n): bool
    {
    }

    /**
     * Moves a node whose order has changed.
     *
     * @param T $n
     * @return bool Whether it is now on top.
     * @throws HeapException 1000 if the node is in no heap, 1001 if it is in another.
     * @tentative-return-type
     */
    public function adjust(MinHeapNode $n): bool
    {
    }

    /**
     * Removes the top node.
     *
     * @return T|null Null if the heap is empty.
     * @tentative-return-type
     */
    public function extract(): ?MinHeapNode
    {
    }

    /**
     * @return T|null Null if the heap is empty.
     * @tentative-return-type
     */
    public function top(): ?MinHeapNode
    {
    }

    /**
     * The node at a place in storage order; at(0) is top().
     *
     * @return T|null Null if the index is out of range.
     * @tentative-return-type
     */
    public function at(int $index): ?MinHeapNode
    {
    }

    /** @return int<0, max> */
    public function count(): int
    {
    }

    /** @tentative-return-type */
    public function isEmpty(): bool
    {
    }

    /** @tentative-return-type */
    public function clear(): void
    {
    }

    /**
     * A snapshot in storage order. Iterating does not drain the heap.
     *
     * @return \Iterator<int, T>
     * @tentative-return-type
     */
    public function getIterator(): \Iterator
    {
    }

    /**
     * @return list<mixed>
     * @tentative-return-type
     */
    public function __serialize(): array
    {
    }

    /**
     * @param array<mixed> $data
     * @throws \UnexpectedValueException If the data is malformed.
     * @tentative-return-type
     */
    public function __unserialize(array $data): void
    {
    }
}
