<?php

/** What the processes of the fault test have in common. Their environment has the STORE and the LOG. */

const LEASE = 1.2;

/** The limits of the tasks "few" and "paced". */
const MAX_RUNNING = 2;
const PER_SECOND = 15;

const WORKERS = 3;

/** Adds a line to the one log, from which all is judged. Times are microseconds. */
function record($event, $facts)
{
    $line = json_encode(['event' => $event, 'at' => now()] + $facts, JSON_INVALID_UTF8_SUBSTITUTE) . "\n";
    @file_put_contents(getenv('LOG'), $line, FILE_APPEND) || throw new RuntimeException('no descriptor');
}

function now()
{
    ['sec' => $seconds, 'usec' => $micros] = gettimeofday();
    return $seconds * 1_000_000 + $micros;
}

/** When a process began, in the kernel's ticks, or null if it has ended. A later one may be given the same id. */
function birth_of($pid)
{
    $fields = explode(' ', (string) strrchr((string) @file_get_contents("/proc/$pid/stat"), ')'));
    return ($fields[1] ?? 'Z') === 'Z' ? null : (int) $fields[20];
}

/** Whether the test has reached a stage, such as "calm". */
function has_reached($stage)
{
    clearstatcache();
    return file_exists(getenv('LOG') . ".$stage");
}
