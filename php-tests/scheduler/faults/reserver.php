<?php

/** A worker of the fault test that has a loop of its own. */

use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/handler.php';

$scheduler = new Scheduler(getenv('STORE'), lease: LEASE);
while (!has_reached('done')) {
    try {
        if ($reservation = $scheduler->reserve('reserved', 0.5)) {
            handle($reservation->run, $scheduler, getmypid());
            $reservation->complete();
        }
    } catch (StoreException) {
        usleep(50_000);
    } catch (RuntimeException $failure) {
        try {
            random_int(0, 1) && $reservation->release(0.02, $failure->getMessage());
        } catch (StoreException) {
            // It is dropped, as the others are.
        }
    }
    $reservation = null;
}
