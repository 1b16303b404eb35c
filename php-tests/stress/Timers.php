<?php

use mexti\Timer;

/** The timer operations of the random program, on a frozen clock. Times are milliseconds from its start. */
final class Timers
{
    private const START = 1_800_000_000;

    /** By id: when it is due (null while a one-shot runs), its delay, if it repeats, and the round that set it. */
    private static $timers = [];
    private static $dispatching = false;
    private static $dispatchingFiber;
    private static $lastId = 0;

    public static function start()
    {
        Timer::freeze(new DateTime('@' . self::START));
    }

    public static function operation()
    {
        $id = self::$timers && mt_rand(0, 9) ? array_rand(self::$timers) : mt_rand(0, self::$lastId);
        match (mt_rand(count(self::$timers) > 30 ? 8 : 0, 19)) {
            8, 9, 10 => self::clear($id),
            11, 12, 13 => self::reset($id),
            14 => self::read($id),
            15 => mt_rand(0, 30) ? Timer::onError(mt_rand(0, 1) ? self::onError(...) : null) : self::clearAll(),
            16, 17, 18, 19 => self::advance(),
            default => self::add(),
        };
    }

    private static function add()
    {
        // A timer may have the last reference to a node, whose destructor does mischief.
        $node = mt_rand(0, 3) ? null : Heaps::anyNode();
        [$kind, $delay] = [mt_rand(0, 9), mt_rand(0, 20)];
        $fire = function () use (&$id) {
            self::fire($id);
        };
        $id = match ($kind) {
            0 => Timer::tick(++$delay, $fire, $node),
            1 => Timer::add(++$delay / 1000, $fire, [$node], true),
            2, 3, 4 => Timer::at(self::date($delay), $fire, $node),
            default => Timer::after($delay, $fire, $node),
        };
        between(self::$lastId + 1, INF, self::$lastId = $id);
        self::$timers[$id] = ['delay' => $delay, 'repeats' => $kind < 2];
        self::setDue($id, $delay);
    }

    private static function reset($id)
    {
        $delay = mt_rand(0, 20);
        $when = [null, $delay, self::date($delay)][mt_rand(0, 2)];
        same(isset(self::$timers[$id]), Timer::reset($id, $when));
        isset(self::$timers[$id]) && self::setDue($id, $when === null ? self::$timers[$id]['delay'] : $delay);
    }

    private static function clear($id)
    {
        $existed = isset(self::$timers[$id]);
        unset(self::$timers[$id]);
        same($existed, Timer::clear($id));
    }

    public static function clearAll()
    {
        self::$timers = [];
        Timer::clearAll();
    }

    private static function read($id)
    {
        same(array_keys(self::$timers), iterator_to_array(Timer::list()));
        $left = fn ($timer) => max(0, ($timer['due'] ?? 0) - self::now());
        same(isset(self::$timers[$id]) ? $left(self::$timers[$id]) : null, Timer::info($id)['exec_msec'] ?? null);
        $waiting = array_map($left, array_filter(self::$timers, fn ($timer) => $timer['due'] !== null));
        // While a dispatch is parked in another fiber nothing can run, so the caller is told to wait.
        $least = self::$dispatching && self::$dispatchingFiber !== self::fiber() ? 50 : 0;
        same($waiting ? max($least, min($waiting)) / 1e3 : null, Timer::nextDelay());
    }

    private static function advance()
    {
        if (self::$dispatching) {
            Program::count('dispatches that did not nest');
            return same(0, Timer::dispatch());
        }
        [self::$dispatching, self::$dispatchingFiber] = [true, self::fiber()];
        try {
            Timer::advance(mt_rand(0, 6) / 1000);
        } finally {
            self::$dispatching = false;
        }
        array_map(fn ($timer) => between(self::now() + 1, INF, $timer['due']), self::$timers);
    }

    private static function fire($id)
    {
        Program::count('timers fired');
        [$round, $first, $firstDue] = [Timer::stats()['round'], null, INF];
        foreach (self::$timers as $other => $timer) {
            if ($timer['round'] < $round && $timer['due'] < $firstDue) {
                [$first, $firstDue] = [$other, $timer['due']];
            }
        }
        same([$first, $firstDue], [$id, self::now()]);

        ['repeats' => $repeats, 'delay' => $delay] = self::$timers[$id];
        $repeats ? self::setDue($id, $delay) : self::$timers[$id]['due'] = null;
        try {
            mt_rand(0, 9) || self::reset($id);
            Program::mischief('callbacks', 3);
        } finally {
            if (isset(self::$timers[$id]) && self::$timers[$id]['due'] === null) {
                unset(self::$timers[$id]);
            }
        }
    }

    private static function onError($e)
    {
        $e instanceof Mischief || throw $e;
    }

    private static function setDue($id, $delay)
    {
        self::$timers[$id] = ['due' => self::now() + $delay, 'round' => Timer::stats()['round']] + self::$timers[$id];
    }

    private static function fiber()
    {
        return Fiber::getCurrent() ? spl_object_id(Fiber::getCurrent()) : null;
    }

    private static function now()
    {
        return (int) round((Timer::now() - self::START) * 1000);
    }

    private static function date($delay)
    {
        $then = self::now() + $delay;
        return new DateTimeImmutable(sprintf('@%d.%03d', self::START + intdiv($then, 1000), $then % 1000));
    }
}
