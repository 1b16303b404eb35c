<?php

namespace mexti;

/**
 * Values by id, each with a priority, which leave in the order of those priorities. Entries with equal priorities
 * leave in the order of their last set() or move(). Ids are array keys, so "5" is 5.
 *
 * @template TId of array-key
 * @template TValue
 * @implements \IteratorAggregate<TId, TValue>
 */
final class PriorityMap implements \Countable, \IteratorAggregate
{
    /** @param bool $highestFirst Whether the highest priority leaves first, rather than the lowest. */
    public function __construct(bool $highestFirst = false)
    {
    }

    /**
     * Adds an entry, or replaces both the priority and the value of the one with this id.
     *
     * @param TId $id
     * @param TValue $value
     * @throws \ValueError If the priority is NAN.
     */
    public function set(int|string $id, int|float $priority, mixed $value = null): void
    {
    }

    /**
     * Gives an entry a new priority, and keeps its value.
     *
     * @param TId $id
     * @return bool False, with no change, for an unknown id.
     * @throws \ValueError If the priority is NAN.
     */
    public function move(int|string $id, int|float $priority): bool
    {
    }

    /**
     * Gives an entry a new value, and keeps its place.
     *
     * @param TId $id
     * @param TValue $value
     * @return bool False, with no change, for an unknown id.
     */
    public function setValue(int|string $id, mixed $value): bool
    {
    }

    /**
     * @param TId $id
     * @return TValue|null Null for an unknown id.
     */
    public function get(int|string $id): mixed
    {
    }

    /**
     * @param TId $id
     * @return int|float|null Null for an unknown id.
     */
    public function priority(int|string $id): int|float|null
    {
    }

    /** @param TId $id */
    public function has(int|string $id): bool
    {
    }

    /**
     * @param TId $id
     * @return bool False for an unknown id.
     */
    public function remove(int|string $id): bool
    {
    }

    /** @return TId|null The id that leaves next, or null if the map is empty. */
    public function top(): int|string|null
    {
    }

    /** @return int|float|null The priority of the entry that leaves next, or null if the map is empty. */
    public function topPriority(): int|float|null
    {
    }

    /**
     * Removes the entry that leaves next. If the map is empty, both arguments are set to null.
     *
     * @param-out TValue|null $value
     * @param-out int|float|null $priority
     * @return TId|null Its id, or null if the map is empty.
     */
    public function extract(mixed &$value = null, mixed &$priority = null): int|string|null
    {
    }

    /**
     * Removes the entries whose priority is at most this one or, with $highestFirst, at least this one.
     *
     * @param int<0, max>|null $limit The most entries to remove.
     * @return array<TId, TValue> In the order of leaving.
     * @throws \ValueError If the priority is NAN, or the limit is negative.
     */
    public function extractUntil(int|float $priority, ?int $limit = null): array
    {
    }

    /** @return int<0, max> */
    public function count(): int
    {
    }

    public function isEmpty(): bool
    {
    }

    public function clear(): void
    {
    }

    /**
     * A snapshot in the order of leaving. Iterating does not drain the map.
     *
     * @return \Iterator<TId, TValue>
     */
    public function getIterator(): \Iterator
    {
    }

    /** @return list<mixed> */
    public function __serialize(): array
    {
    }

    /**
     * @param array<mixed> $data
     * @throws \UnexpectedValueException If the data is malformed.
     */
    public function __unserialize(array $data): void
    {
    }
}
