<?php

namespace mexti;

/** The command `mexti`. CLI only. */
final class Cli
{
    private function __construct()
    {
    }

    /**
     * Does what the command does. For `run`, each worker is a new PHP with this process's own command line, so a
     * script that calls this is run again in each of them.
     *
     * @param list<string> $argv The command's name, and then its arguments.
     * @return int The exit status: 0, 1 for a failure, or 2 for wrong arguments.
     */
    public static function main(array $argv): int
    {
    }
}
