<?php

use mexti\PriorityMap;

final class MapValue
{
    public $anything;

    public function __construct(public $serial)
    {
    }

    public function __destruct()
    {
        Program::mischief('values of maps', 4);
    }
}

/** What a map should hold. It refers to no value, so the map often has the last reference. */
final class MapModel
{
    /** By id: the priority and then the time of the last set() or move(), in one number. */
    public $ranks = [];
    /** By id: the serial number of the value. */
    public $serials = [];

    public function __construct(public PriorityMap $map, public int $sign)
    {
    }
}

/** Each call releases values only once its change is complete, so the model is changed just before the call. */
final class Maps
{
    private static $models = [];
    private static $serial = 0;

    public static function start()
    {
        self::$models = [self::newModel(), self::newModel()];
    }

    public static function end()
    {
        self::$models = [];
    }

    public static function operation()
    {
        $model = self::$models[$slot = mt_rand(0, 1)];
        $id = [mt_rand(0, 30), mt_rand() % 15 << 40, 'id' . mt_rand(0, 15)][mt_rand(0, 2)];
        match (mt_rand(0, 29)) {
            0 => mt_rand(0, 9) || self::$models[$slot] = self::newModel(),
            1 => mt_rand(0, 9) || self::clear($model),
            2 => mt_rand(0, 4) || self::copy($model, $slot),
            3, 4 => self::read($model, $id),
            5, 6, 7 => self::extract($model),
            8 => self::extractUntil($model, mt_rand(0, 30), mt_rand(0, 5)),
            9, 10, 11 => self::remove($model, $id),
            12, 13, 14 => self::setValue($model, $id),
            15, 16, 17, 18 => self::move($model, $id, mt_rand(0, 30)),
            default => self::set($model, $id, mt_rand(0, 30)),
        };
    }

    private static function newModel()
    {
        return new MapModel(new PriorityMap($highestFirst = (bool) mt_rand(0, 1)), $highestFirst ? -1 : 1);
    }

    /** An object that may lead back to the map, by itself or in an array. */
    private static function newValue($model, $id)
    {
        $value = new MapValue($model->serials[$id] = ++self::$serial);
        $value->anything = mt_rand(0, 3) ? null : $model->map;
        return mt_rand(0, 1) ? [$value] : $value;
    }

    private static function serialOf($value)
    {
        return (is_array($value) ? $value[0] : $value)?->serial;
    }

    private static function set($model, $id, $priority)
    {
        $model->ranks[$id] = $priority << 48 | ++self::$serial;
        $model->map->set($id, $model->sign * $priority, self::newValue($model, $id));
    }

    private static function move($model, $id, $priority)
    {
        same($known = isset($model->ranks[$id]), $model->map->move($id, $model->sign * $priority));
        $known && $model->ranks[$id] = $priority << 48 | ++self::$serial;
    }

    private static function setValue($model, $id)
    {
        $known = isset($model->ranks[$id]);
        same($known, $model->map->setValue($id, $known ? self::newValue($model, $id) : null));
    }

    private static function remove($model, $id)
    {
        $known = isset($model->ranks[$id]);
        unset($model->ranks[$id], $model->serials[$id]);
        same($known, $model->map->remove($id));
    }

    private static function extract($model)
    {
        asort($model->ranks);
        $id = array_key_first($model->ranks);
        if ($id !== null) {
            unset($model->ranks[$id], $model->serials[$id]);
        }
        same($id, mt_rand(0, 1) ? $model->map->extract() : $model->map->extract($value));
    }

    private static function extractUntil($model, $bound, $limit)
    {
        asort($model->ranks);
        $due = array_slice(array_filter($model->ranks, fn ($rank) => $rank >> 48 <= $bound), 0, $limit, true);
        $expected = array_replace($due, array_intersect_key($model->serials, $due));
        [$model->ranks, $model->serials] = [array_diff_key($model->ranks, $due), array_diff_key($model->serials, $due)];
        same($expected, array_map(self::serialOf(...), $model->map->extractUntil($model->sign * $bound, $limit)));
    }

    private static function clear($model)
    {
        $model->ranks = $model->serials = [];
        $model->map->clear();
    }

    private static function copy($model, $slot)
    {
        $copy = clone $model;
        $copy->map = mt_rand(0, 1) ? clone $model->map : unserialize(serialize($model->map));
        self::$models[$slot] = $copy;
    }

    private static function read($model, $id)
    {
        asort($model->ranks);
        same(array_keys($model->ranks), array_keys(iterator_to_array($model->map)));
        same([count($model->ranks), array_key_first($model->ranks)], [count($model->map), $model->map->top()]);
        same($model->serials[$id] ?? null, self::serialOf($model->map->get($id)));
        same(isset($model->ranks[$id]) ? $model->sign * ($model->ranks[$id] >> 48) : null, $model->map->priority($id));
    }
}
