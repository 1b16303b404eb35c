<?php

/** What the Scheduler's tests include. */

use mexti\Scheduler;
use mexti\Timer;

require_once __DIR__ . '/bootstrap.php';
require_once __DIR__ . '/Database.php';
require_once __DIR__ . '/RedisServer.php';
require_once __DIR__ . '/ThroughPdo.php';

/** Runs the test with the address of a new store of each kind in STORES, and for Redis with its server. */
function on_each_store($test, ...$redisOptions)
{
    foreach (explode(' ', getenv('STORES') ?: 'sqlite redis') as $kind) {
        begin_on($kind);
        match ($kind) {
            'sqlite' => $test('sqlite:' . scratch('tasks.db'), null),
            'redis' => $test(($server = new RedisServer(...$redisOptions))->url, $server),
            default => $test((new Database($kind))->url, null),
        };
    }
}

/** Runs a test of the client's half with a scheduler on each store, and then with one that goes through a PDO. */
function on_each_client($test)
{
    on_each_store(function ($store) use ($test) {
        $test(new Scheduler($store), $store);
        if (in_array($kind = strstr($store, ':', true), Database::KINDS)) {
            begin_on("$kind through a PDO");
            $test(new ThroughPdo(with_tables($database = new Database($kind)), $database), $database->url);
        }
    });
}

/** Runs SQL in a store that has tables, and gives its one value. It names them as a server has them. */
function sql_in($store, $sql)
{
    if (str_starts_with($store, 'sqlite:')) {
        return exec('sqlite3 ' . strstr($store, '/') . ' ' . escapeshellarg(str_replace('mexti_', '', $sql)));
    }
    ['scheme' => $kind, 'port' => $port, 'path' => $path] = parse_url($store);
    $dsn = "$kind:host=127.0.0.1;port=$port;user=test;dbname=" . substr($path, 1);
    Database::loadDrivers();
    $statement = (new PDO($dsn, options: [PDO::ATTR_EMULATE_PREPARES => true]))->query($sql);
    return $statement->columnCount() ? (string) $statement->fetchColumn() : '';
}

/** A scheduler that has made its tables in the database. */
function with_tables(Database $database)
{
    $scheduler = new Scheduler($database->url);
    $scheduler->at('first', 1, 0);
    $scheduler->forget('first');
    return $scheduler;
}

/** Forgets the notes, and has a failure say on which kind of store it was. */
function begin_on($kind)
{
    file_put_contents(scratch('notes'), '');
    $GLOBALS['whereabouts'] = " on $kind";
}

/** Keeps values for notes(), from any process that was forked from the test or started by worker(). */
function note(...$values)
{
    $line = json_encode(count($values) === 1 ? $values[0] : $values, JSON_PRESERVE_ZERO_FRACTION);
    file_put_contents(getenv('NOTES') ?: scratch('notes'), "$line\n", FILE_APPEND);
}

function notes()
{
    return array_map(fn ($line) => json_decode($line, true), @file(scratch('notes')) ?: []);
}

/** Dispatches until the condition holds. */
function work_until($condition, $seconds = 20)
{
    return eventually(function () use ($condition) {
        Timer::dispatch();
        return $condition();
    }, $seconds);
}

function work_for($seconds)
{
    $end = clock() + $seconds;
    work_until(fn () => clock() > $end);
}

/** Stops it, and waits for its runs. */
function finish($scheduler)
{
    $scheduler->stop();
    Timer::loop();
}

function total($scheduler, $task, $status = 'Completed')
{
    return $scheduler->status()[$task]['totals'][$status] ?? 0;
}

/** The waiting, running and failed entries of a task. */
function counts($scheduler, $task)
{
    ['waiting' => $waiting, 'running' => $running, 'failed' => $failed] = $scheduler->status()[$task];
    return [$waiting, $running, $failed];
}

/** Another process, with $scheduler in scope. */
function process($store, $code, $lease = 30, $ini = [])
{
    $prelude = sprintf(
        'use mexti\{CatchUp, Command, Run, Scheduler}; require %s; $scheduler = new Scheduler(%s, lease: %s);',
        ...array_map(fn ($value) => var_export($value, true), [__FILE__, $store, $lease])
    );
    [$process, $pid] = [Script::start($prelude . $code, $ini, ['NOTES' => scratch('notes')]), getmypid()];
    // Before the scratch folder goes, where a worker would make its store anew.
    register_shutdown_function(fn () => getmypid() === $pid && $process->status === null && $process->kill());
    return $process;
}

/** As process(), once it is running the tasks that the code defines. */
function worker($store, $code, $lease = 30, $ini = [])
{
    $run = 'Timer::after(0, fn () => print "ready\n"); $scheduler->run(); echo "returned\n";';
    $worker = process($store, "$code; $run", $lease, $ini);
    same('ready', $worker->line());
    return $worker;
}

/** A started scheduler on the frozen clock, at 12:00:00 UTC. */
function frozen()
{
    Timer::freeze(new DateTimeImmutable('2027-01-01 12:00:00'));
    $scheduler = new Scheduler('sqlite::memory:');
    $scheduler->start();
    return $scheduler;
}

function time_of_day()
{
    return date('H:i:s', (int) Timer::now());
}
