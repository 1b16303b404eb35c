<?php

namespace mexti;

/**
 * A node that is ordered by a number, with no call into PHP. Equal keys leave in the order in which they were
 * inserted or last given a key.
 *
 * @template-covariant V
 */
class KeyNode extends MinHeapNode
{
    /**
     * @param V $value
     * @throws \ValueError If the key is NAN.
     */
    public function __construct(int|float $key = 0, mixed $value = null)
    {
    }

    /** @tentative-return-type */
    public function getKey(): int|float
    {
    }

    /**
     * Also moves the node in its heap.
     *
     * @return bool Whether it is now on top.
     * @throws \ValueError If the key is NAN.
     * @tentative-return-type
     */
    public function setKey(int|float $key): bool
    {
    }

    /**
     * @return V
     * @tentative-return-type
     */
    public function getValue(): mixed
    {
    }

    /**
     * @return -1|0|1
     * @throws \TypeError If $b is not a KeyNode.
     */
    final public function compare(MinHeapNode $b): int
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
