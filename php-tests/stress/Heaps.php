<?php

use mexti\HeapException;
use mexti\KeyNode;
use mexti\MinHeap;
use mexti\MinHeapNode;

trait Tracked
{
    public $id;
    public $anything;

    /** How many operations on it are under way, during which its key must stay. */
    public $pinned = 0;

    public function __destruct()
    {
        Program::mischief('destructors', 4);
    }
}

final class Keyed extends KeyNode
{
    use Tracked;
}

final class Compared extends MinHeapNode
{
    use Tracked;

    public $key;

    public function getKey()
    {
        return $this->key;
    }

    public function compare(MinHeapNode $b): int
    {
        Program::mischief('comparisons', 25);
        return (int) ($this->key > $b->key);
    }
}

/** What a heap should hold. It refers to no node, so the heap often has the last reference. */
final class HeapModel
{
    /** By the id of a node: its key and then its turn, in one number. */
    public $ranks = [];
    public $class;
    public $comparing = false;
    public $dropped = false;
    public $heap;
}

final class Heaps
{
    private static $models = [];
    private static $nodes = [];
    private static $serial = 0;

    /** The model of each node's heap. */
    private static $homes;

    public static function start()
    {
        self::$homes = new WeakMap();
        self::$models = array_map(fn () => self::newModel(), range(0, 3));
    }

    public static function end()
    {
        self::$models = self::$nodes = [];
        self::$homes = null;
    }

    public static function dropNode()
    {
        unset(self::$nodes[mt_rand(0, 31)]);
    }

    public static function operation()
    {
        $model = self::$models[$slot = mt_rand(0, 3)];
        $heap = $model->heap;
        $node = self::anyNode($model, $slot);
        match (mt_rand(0, 39)) {
            0 => mt_rand(0, 9) || self::drop($slot),
            1 => mt_rand(0, 4) || self::clear($model, $heap),
            2 => mt_rand(0, 9) || self::copy($model, $heap),
            3 => self::keep(clone $node),
            4 => $node->anything = [$heap, $node, self::$nodes[0] ?? null, null][mt_rand(0, 3)],
            5, 6, 7 => self::read($model, $heap, $node),
            8, 9, 10, 11, 12 => self::extract($model, $heap),
            13, 14, 15, 16 => self::erase($model, $heap, $node),
            17, 18, 19, 20, 21, 22 => self::rekey($node),
            default => self::insert($model, $heap, $node),
        };
    }

    /** A node to work on: a new one, one of the heap's, or one that was kept. */
    public static function anyNode($model = null, $slot = 0)
    {
        $node = match (mt_rand(0, 2)) {
            0 => $model?->heap->at(mt_rand(0, count($model->ranks))),
            1 => self::$nodes[mt_rand(0, 31)] ?? null,
            2 => null,
        };
        // Until a dropped heap is freed, which may take the collector, its nodes are left alone.
        if ($node && (self::$homes[$node] ?? null)?->dropped) {
            $node->inHeap() ? $node = null : self::$homes[$node] = null;
        }
        if (!$node) {
            $node = ($slot % 2 xor mt_rand(0, 20) === 0) ? new Compared() : new Keyed(mt_rand(0, 30));
            $node instanceof Compared && $node->key = mt_rand(0, 30);
            self::keep($node);
        }
        return $node;
    }

    private static function newModel()
    {
        $model = new HeapModel();
        $model->heap = new MinHeap();
        return $model;
    }

    private static function keep($node)
    {
        [$node->id, $node->pinned] = [++self::$serial, 0];
        same(false, $node->inHeap());
        self::$nodes[mt_rand(0, 31)] = $node;
    }

    private static function insert($model, $heap, $node)
    {
        $home = self::$homes[$node] ?? null;
        if ($home?->dropped || $model->dropped) {
            return;
        }
        $refusal = match (true) {
            $model->comparing => Error::class,
            $home && $home !== $model => HeapException::class,
            $model->ranks && $model->class !== $node::class => TypeError::class,
            default => null,
        };
        try {
            $count = self::change($model, $node, $refusal, fn () => $heap->insert($node));
        } catch (HeapException $e) {
            Program::count('nodes moved into another heap by compare()');
            return same([1001, true], [$e->getCode(), isset(self::$homes[$node])]);
        }
        if (!$refusal) {
            [self::$homes[$node], $model->class] = [$model, $node::class];
            $model->ranks[$node->id] ??= self::rank($node);
            same(count($model->ranks), $count);
        }
    }

    private static function extract($model, $heap)
    {
        $node = self::change($model, null, $model->comparing ? Error::class : null, $heap->extract(...));
        if ($node instanceof MinHeapNode) {
            self::checkTop($model, $node);
            unset($model->ranks[$node->id], self::$homes[$node]);
        } elseif (!$model->comparing) {
            same([], $model->ranks);
        }
    }

    private static function erase($model, $heap, $node)
    {
        $refusal = (self::$homes[$node] ?? null) !== $model ? HeapException::class : null;
        $refusal ??= $model->comparing ? Error::class : null;
        $erase = mt_rand(0, 1) && !$refusal ? $node->erase(...) : fn () => $heap->erase($node);
        if (self::change($model, $node, $refusal, $erase) === true) {
            unset($model->ranks[$node->id], self::$homes[$node]);
        }
    }

    private static function rekey($node)
    {
        $model = self::$homes[$node] ?? null;
        if (!$model || $model->dropped || $model->comparing || $node->pinned) {
            return;
        }
        if ($node instanceof Keyed) {
            $onTop = $node->setKey(mt_rand(0, 30));
        } else {
            [$old, $node->key] = [$node->key, mt_rand(0, 30)];
            try {
                $onTop = self::change($model, $node, null, $node->adjust(...));
            } finally {
                isset($onTop) || $node->key = $old;
            }
        }
        $model->ranks[$node->id] = self::rank($node);
        // compare() may have dropped the heap.
        $model->dropped || same($onTop, $node->isTop());
        $onTop && self::checkTop($model, $node);
    }

    private static function clear($model, $heap)
    {
        if ($model->comparing) {
            return throws(Error::class, 'Cannot change*', $heap->clear(...));
        }
        for ($model->ranks = [], $i = 0; $i < count($heap); $i++) {
            unset(self::$homes[$heap->at($i)]);
        }
        $heap->clear();
    }

    private static function drop($slot)
    {
        [$old, self::$models[$slot]] = [self::$models[$slot], self::newModel()];
        [$old->dropped, $old->heap] = [true, null];
    }

    private static function read($model, $heap, $node)
    {
        $ids = array_map(fn ($node) => $node->id, iterator_to_array($heap));
        same([count($model->ranks), []], [count($ids), array_diff($ids, array_keys($model->ranks))]);
        $home = self::$homes[$node] ?? null;
        $home?->dropped || same($home?->heap, $node->getHeap());
        // The node that is being adjusted already has its new key.
        $model->ranks && !$model->comparing && self::checkTop($model, $heap->top());
    }

    private static function copy($model, $heap)
    {
        $keys = fn ($heap) => array_map(fn ($node) => $node->getKey(), $heap->__serialize()[1]);
        same($keys($heap), $keys($copy = unserialize(serialize($heap))));
    }

    /** Makes a call that must throw $refusal, or else may run compare(). */
    private static function change($model, $node, $refusal, $call)
    {
        if ($refusal) {
            Program::count("refusals with $refusal");
            return throws($refusal, '*', $call);
        }
        $model->comparing = true;
        $node && $node->pinned++;
        try {
            return $call();
        } finally {
            $model->comparing = false;
            $node && $node->pinned--;
        }
    }

    private static function rank($node)
    {
        return $node->getKey() << 48 | ($node instanceof Keyed ? ++self::$serial : 0);
    }

    private static function checkTop($model, $node)
    {
        same(min($model->ranks), $model->ranks[$node->id]);
    }
}
