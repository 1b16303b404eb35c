<?php

/** For the tests that follow docs/framework-tasks.md in a small application on Debian's packages. */

require __DIR__ . '/manual.php';
require __DIR__ . '/Database.php';

/** Starts PHP with the extensions that the frameworks need, which the commands that it starts get too. */
function start_application(...$arguments)
{
    @mkdir(scratch('ini'));
    $lines = array_map(fn ($name) => "extension=$name\n", ['pdo', 'pdo_pgsql', 'mbstring', 'iconv', 'xml', 'dom']);
    file_put_contents(scratch('ini/app.ini'), [...$lines, "error_reporting=E_ALL & ~E_DEPRECATED\n"]);
    return new Script([PHP_BINARY, ...$arguments], ['PHP_INI_SCAN_DIR' => scratch('ini')]);
}

/**
 * Runs tasks.php under the command until order 1 has ended, order 2 has thrown and the reports have failed.
 * An order prints whether its database session is its own. Gives what the worker printed.
 */
function work_through_tasks($store)
{
    $worker = start_application(REPOSITORY . '/bin/mexti', 'run', scratch('tasks.php'));
    $log = $worker->line();
    $scheduler = new mexti\Scheduler($store);
    eventually(fn () => $scheduler->trigger('reports') || !is_running($worker->pid));
    is_running($worker->pid) || fail($log . $worker->result());
    $runs = eventually(function () use ($scheduler) {
        $runs = array_column($scheduler->history(limit: 100), null, 'id');
        return count($runs) === 3 ? $runs : null;
    }, 60);
    $worker->signal(SIGTERM);
    like('*[0]', $log .= $worker->result());

    same(['Completed', 'a session of its own'], [$runs[1]['status'], $runs[1]['output']]);
    like('*DomainException: Order 2 is disputed*', $runs[2]['reason']);
    same(['The command exited with status 3', 'No printer'], [$runs['']['reason'], trim($runs['']['output'])]);
    return $log;
}
