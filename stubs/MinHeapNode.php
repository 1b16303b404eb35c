<?php

namespace mexti;

/** An entry of a MinHeap. It is in at most one heap, and does not keep that heap alive. */
abstract class MinHeapNode
{
    /** @return int Above zero if this node comes out after $b. Nothing else is asked of the result. */
    abstract public function compare(MinHeapNode $b): int;

    /** @tentative-return-type */
    public function inHeap(): bool
    {
    }

    /** @tentative-return-type */
    public function isTop(): bool
    {
    }

    /**
     * @return MinHeap<MinHeapNode>|null
     * @tentative-return-type
     */
    public function getHeap(): ?MinHeap
    {
    }

    /**
     * Moves this node in its heap, after its order has changed.
     *
     * @return bool Whether it is now on top.
     * @throws HeapException 1000 if it is in no heap.
     * @tentative-return-type
     */
    public function adjust(): bool
    {
    }

    /**
     * @return bool False if it is in no heap.
     * @tentative-return-type
     */
    public function erase(): bool
    {
    }
}
