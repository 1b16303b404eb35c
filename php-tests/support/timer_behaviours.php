<?php

use mexti\Timer;

require __DIR__ . '/drivers.php';

/** What timers do under every driver. Nothing here depends on how quick the machine is. */
function check_timer_behaviours($driver)
{
    $drive = driver($driver);
    $log = [];
    $note = function (...$values) use (&$log) {
        $log[] = implode(',', $values);
    };
    $noted = function () use (&$log, $drive) {
        $drive();
        return implode(' ', array_splice($log, 0));
    };
    // Timers that are set in here count their delays from one instant.
    $atOnce = function ($setUp) {
        Timer::freeze();
        $setUp();
        Timer::unfreeze();
    };

    // By deadline, and equal deadlines in order of creation.
    $atOnce(function () use ($note) {
        Timer::after(30, $note, 'e');
        Timer::after(10, $note, 'b');
        Timer::add(0.01, $note, ['x' => 'c', 'y' => 'd']);
        Timer::after(0, $note, 'a');
    });
    same('a b c,d e', $noted());

    // Never early, on either clock.
    foreach (range(1, 40) as $ms) {
        [$steady, $wall] = [clock() + $ms / 1000, microtime(true) + $ms / 1000];
        Timer::after($ms, fn () => clock() >= $steady || $note('early'));
        Timer::at($wall, fn () => microtime(true) >= $wall - 1e-6 || $note('early'));
    }
    same('', $noted());

    // A repeat gets its id, and can clear itself.
    $id = Timer::tick(5, function ($id, $word) use ($note) {
        $note($id, $word, $count = Timer::info($id)['exec_count']);
        $count === 3 && $note(Timer::clear($id));
    }, 'w');
    same("$id,w,1 $id,w,2 $id,w,3 1", $noted());

    // A one-shot can set itself again.
    $id = Timer::after(1, function () use (&$id, $note) {
        Timer::info($id)['exec_count'] < 3 ? $note(Timer::reset($id)) : $note('done');
    });
    same(['1 1 done', false], [$noted(), Timer::exists($id)]);

    // A timer that is cleared or moved earlier in a dispatch does not fire in it.
    $atOnce(function () use ($note) {
        Timer::after(1, function () use (&$cleared, &$moved) {
            Timer::clear($cleared);
            Timer::reset($moved, 20);
        });
        [$cleared, $moved] = [Timer::after(1, $note, 'cleared'), Timer::after(1, $note, 'moved')];
        Timer::after(1, $note, 'kept');
    });
    same('kept moved', $noted());

    // A timer that is set in a callback waits for the next dispatch, and dispatches don't nest.
    Timer::after(0, function () use ($note) {
        $round = Timer::stats()['round'];
        Timer::after(0, fn () => $note(Timer::stats()['round'] - $round));
        Timer::at(0, fn () => $note(Timer::stats()['round'] - $round));
        $note(Timer::dispatch());
        throws(Error::class, 'Timer::loop() cannot be called while timers are being run', Timer::loop(...));
    });
    same('0 1 1', $noted());

    // A repeat that was stalled fires once, and is then due at a whole number of intervals.
    $began = clock();
    Timer::tick(100, function ($id) use ($note, $began) {
        $note(Timer::info($id)['exec_count']);
        between(0.4, INF, Timer::nextDelay() + clock() - $began);
        Timer::clear($id);
    });
    pause(0.35);
    same('1', $noted());

    // onError gets the exception and the id, and the other timers go on.
    Timer::onError(fn (Throwable $e, int $id) => $note($e->getMessage(), $id));
    $id = Timer::after(0, fn () => throw new Error('boom'));
    Timer::after(1, $note, 'next');
    same("boom,$id next", $noted());
    Timer::onError(null);

    // A timer that is set while the driver is at work is heard of, even if it is now the first.
    $far = Timer::after(3_600_000, $note, 'far');
    Timer::after(1, fn () => Timer::after(1, fn () => $note(Timer::clear($far))));
    same('1', $noted());

    // Cron passes the occurrence.
    Timer::cron('* * * * * *', function (DateTimeImmutable $occurrence) use ($note) {
        $note($occurrence->format('u e'), (int) ($occurrence <= new DateTime()), Timer::clearAll());
    }, 'Asia/Tokyo');
    same('000000 Asia/Tokyo,1,1', $noted());
}
