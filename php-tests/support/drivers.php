<?php

use mexti\Timer;

/** For each way to drive the timers, a function that does so until nothing is left. */
function driver($name)
{
    $bySignal = function ($async) {
        pcntl_async_signals($async);
        Timer::run();
        while (Timer::nextDelay() !== null) {
            $async ? usleep(1000) : sleep(1);
            $async || pcntl_signal_dispatch();
        }
        Timer::stop();
    };
    return match ($name) {
        'loop' => Timer::loop(...),
        'run' => fn () => $bySignal(false),
        'async' => fn () => $bySignal(true),
        'dispatch' => function () {
            while (($delay = Timer::nextDelay()) !== null) {
                usleep((int) ($delay * 1e6));
                Timer::dispatch();
            }
        },
        'stream' => function () {
            while (Timer::nextDelay() !== null) {
                is_readable_now(Timer::stream(), 30) || fail('the stream did not become readable');
                Timer::dispatch();
            }
        },
    };
}

/** Those that this PHP can use. */
function driver_names()
{
    return ['loop', 'dispatch', 'stream', ...(extension_loaded('pcntl') ? ['run', 'async'] : [])];
}

/** The first line of a script that needs driver(). */
const WITH_DRIVERS = 'require "' . __FILE__ . '";';
