<?php

/** What the processes of the fault test have in common. */

const LEASE = 1.2;

/** Adds a line to the one log, from which all is judged. Times are microseconds. */
function record($file, $event, $facts)
{
    file_put_contents($file, json_encode(['event' => $event, 'at' => now()] + $facts) . "\n", FILE_APPEND);
}

function now()
{
    ['sec' => $seconds, 'usec' => $micros] = gettimeofday();
    return $seconds * 1_000_000 + $micros;
}
