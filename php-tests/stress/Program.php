<?php

require __DIR__ . '/Heaps.php';
require __DIR__ . '/Maps.php';
require __DIR__ . '/Timers.php';

final class Mischief extends Exception
{
}

/**
 * A seeded random program. Comparisons, callbacks and destructors do mischief, which includes further operations.
 *
 * So the model is changed right beside each call, with no value released in between, and the cycle collector runs
 * only when it is asked to.
 */
final class Program
{
    public static $counts = [];

    private static $left = 0;
    private static $depth = 0;
    private static $parked = [];

    public static function run($operations, $seed)
    {
        mt_srand($seed);
        gc_disable();
        // Or releasing an exception would release nodes, outside any try block.
        ini_set('zend.exception_ignore_args', '1');
        // PHP 8.5 reports one of its own when a fiber is dropped inside a destructor, with an exception pending.
        error_reporting(E_ALL & ~E_DEPRECATED);
        Heaps::start();
        Maps::start();
        Timers::start();
        for (self::$left = $operations; self::$left > 0;) {
            try {
                self::turn();
            } catch (Mischief) {
                self::count('exceptions that reached the top');
            }
            self::$depth = 0;
        }
        // So that whatever is left is a leak.
        self::$parked = [];
        Timers::clearAll();
        Heaps::end();
        Maps::end();
        gc_collect_cycles();
    }

    public static function count($what)
    {
        self::$counts[$what] = (self::$counts[$what] ?? 0) + 1;
    }

    /** With a chance of one in $odds. */
    public static function mischief($where, $odds)
    {
        if (self::$left <= 0 || self::$depth > 3 || mt_rand(1, $odds) > 1) {
            return;
        }
        self::count("mischief in $where");
        self::$depth++;
        try {
            match (mt_rand(0, 9)) {
                0 => throw new Mischief(),
                1 => self::suspend(),
                2 => mt_rand(0, 3) || gc_collect_cycles(),
                3 => Heaps::dropNode(),
                default => self::operation(),
            };
        } finally {
            self::$depth--;
        }
    }

    private static function turn()
    {
        match (mt_rand(0, 99)) {
            0, 1, 2, 3, 4, 5 => self::inFiber(),
            6, 7, 8, 9, 10, 11, 12, 13 => self::unpark(),
            default => self::operation(),
        };
    }

    private static function operation()
    {
        self::$left--;
        match (mt_rand(0, 3)) {
            0 => Timers::operation(),
            1 => Maps::operation(),
            default => Heaps::operation(),
        };
    }

    private static function inFiber()
    {
        ($fiber = new Fiber(function () {
            self::operation();
            self::operation();
        }))->start();
        $fiber->isSuspended() && self::$parked[] = $fiber;
    }

    private static function unpark()
    {
        if (!$fiber = array_pop(self::$parked)) {
            return;
        }
        if (mt_rand(0, 1)) {
            return self::count('fibers abandoned');
        }
        self::count('fibers resumed');
        $fiber->resume();
        $fiber->isSuspended() && self::$parked[] = $fiber;
    }

    private static function suspend()
    {
        try {
            Fiber::getCurrent() && Fiber::suspend();
        } catch (FiberError) {
            // Not in a destructor before PHP 8.4, nor in a fiber that is being dropped.
        }
    }
}
