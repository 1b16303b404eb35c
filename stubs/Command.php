<?php

namespace mexti;

/** A program as the task of a Job, or as a Scheduler's handler. It fails if it exits with another status than 0. */
final class Command
{
    /**
     * @param string|list<string|int|float> $command A line for /bin/sh, or a program and its arguments, which no
     *     shell reads.
     * @param array<string, string|int|float> $env Variables to add to the script's own.
     * @param string|null $cwd The directory to run in; by default the script's.
     * @param string $input What the program reads on its standard input.
     * @throws \ValueError If the command is empty, or anything but the input has a NUL byte.
     */
    public function __construct(string|array $command, array $env = [], ?string $cwd = null, string $input = '')
    {
    }
}
