--TEST--
Names, ids and payloads are bytes through a PDO with any attributes, which stay as they are
--EXTENSIONS--
pdo
mysqlnd
pdo_mysql
pdo_pgsql
--FILE--
<?php

use mexti\Cron;
use mexti\Scheduler;
use mexti\StoreException;

require __DIR__ . '/../support/sql.php';

final class OddStatement extends PDOStatement
{
    public function fetchAll(int $mode = PDO::FETCH_DEFAULT, mixed ...$arguments): array
    {
        return ['odd'];
    }
}

set_error_handler(fn ($level, $message) => error_reporting() & $level && fail("PHP said: $message"));
$bytes = implode(array_map('chr', range(0, 255)));
$ids = ['a', 'A', 'a ', 'ä', "\xe4", "\xbf' OR 1=1 -- ?", '\\x41', ':name', "\0", '', 7, '07'];

on_each_database(function (Database $database, Scheduler $own) use ($bytes, $ids) {
    $isPostgres = $database->kind === 'pgsql';
    $each = [
        [PDO::ATTR_ERRMODE, PDO::ERRMODE_SILENT], [PDO::ATTR_ERRMODE, PDO::ERRMODE_WARNING],
        [PDO::ATTR_CASE, PDO::CASE_UPPER], [PDO::ATTR_STRINGIFY_FETCHES, true],
        [PDO::ATTR_ORACLE_NULLS, PDO::NULL_EMPTY_STRING], [PDO::ATTR_ORACLE_NULLS, PDO::NULL_TO_STRING],
        [PDO::ATTR_DEFAULT_FETCH_MODE, PDO::FETCH_OBJ], [PDO::ATTR_DEFAULT_FETCH_MODE, PDO::FETCH_LAZY],
        [PDO::ATTR_EMULATE_PREPARES, true], [PDO::ATTR_EMULATE_PREPARES, false],
        [PDO::ATTR_STATEMENT_CLASS, [OddStatement::class]], [PDO::ATTR_PERSISTENT, true], [PDO::ATTR_TIMEOUT, 1],
        ...$isPostgres ? [[PDO::PGSQL_ATTR_DISABLE_PREPARES, true]] : [
            [PDO::MYSQL_ATTR_USE_BUFFERED_QUERY, false], [PDO::MYSQL_ATTR_FOUND_ROWS, true],
            [PDO::MYSQL_ATTR_MULTI_STATEMENTS, false], [PDO::ATTR_FETCH_TABLE_NAMES, true],
            [PDO::ATTR_DEFAULT_STR_PARAM, PDO::PARAM_STR_NATL], [PDO::ATTR_AUTOCOMMIT, false],
        ],
    ];
    $sessions = $isPostgres
        ? ["client_encoding = 'SJIS'", "bytea_output = 'escape'", 'standard_conforming_strings = off', "TIME ZONE 'Pacific/Chatham'"]
        : ['NAMES gbk', 'NAMES latin1', 'NAMES utf8mb4', "sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES,TRADITIONAL,ONLY_FULL_GROUP_BY'", "sql_mode = ''", "time_zone = '+12:45'", 'sql_safe_updates = 1'];
    $connections = array_map(fn ($pair) => $database->pdo([$pair[0] => $pair[1]]), $each);
    // A pooler would pass these on to other clients.
    foreach ($database->port === $database->server->port ? $sessions : [] as $setting) {
        ($connections[] = $database->pdo())->exec("SET $setting");
    }
    $attributes = fn (PDO $db) => array_map($db->getAttribute(...), [
        PDO::ATTR_ERRMODE, PDO::ATTR_CASE, PDO::ATTR_ORACLE_NULLS, PDO::ATTR_DEFAULT_FETCH_MODE,
        PDO::ATTR_EMULATE_PREPARES, PDO::ATTR_STATEMENT_CLASS,
    ]);

    foreach ($connections as $index => $db) {
        begin_on("$database->kind with " . json_encode($each[$index] ?? $sessions[$index - count($each)]));
        [$through, $task, $before] = [$own->through($db), "\xff\0'?$index", $attributes($db)];
        $db->beginTransaction();
        $through->atMany($task, array_map(fn ($id) => [100, [$id, $bytes]], array_combine($ids, $ids)));
        $through->at($task, 'a', 100, ['a', $bytes]);
        same([true, false], [$through->move($task, '', 100), $through->move($task, 'none', 100)]);
        same([false, true, true, false], [
            $through->add($task, 'A', 0), $through->add($task, 'new', 0), $through->cancel($task, 'new'), $through->cancel($task, 'new'),
        ]);
        $through->repeat($task, 'series', new Cron('@daily', 'UTC'));
        $pushed = $through->push($task, delay: 1000);
        $db->commit();

        foreach ([$through, $own] as $scheduler) {
            same(array_map(fn ($id) => [$id, $bytes], $ids), array_map(fn ($id) => $scheduler->entry($task, $id)->payload, $ids));
            $entry = $scheduler->entry($task, '');
            same([null, null, 0], [$entry->every, $entry->lastError, $entry->failures]);
            same([count($ids) + 2, 0, 0], counts($scheduler, $task));
            same(count($ids) + 2, iterator_count($scheduler->entries($task)));
            between(time() + 940, time() + 1000, due($scheduler, $pushed, $task));
        }
        $db->inTransaction() && $db->rollBack();
        same($before, $attributes($db));
    }

    $large = random_bytes(1_000_000);
    $own->through($connections[0])->at('end', 1, 0, $large);
    same(true, $own->through($connections[0])->entry('end', 1)->payload === $large);

    // The driver's error is the previous one in each error mode.
    foreach ([PDO::ERRMODE_EXCEPTION, PDO::ERRMODE_SILENT, PDO::ERRMODE_WARNING] as $mode) {
        ($db = $database->pdo([PDO::ATTR_ERRMODE => $mode]))->exec('START TRANSACTION READ ONLY');
        $previous = throws(StoreException::class, '*25006*', fn () => $own->through($db)->at('end', 2, 0))->getPrevious();
        same([PDOException::class, '25006', '25006'], [$previous::class, $previous->getCode(), $previous->errorInfo[0]]);
        same([$mode, true], [$db->getAttribute(PDO::ATTR_ERRMODE), $db->inTransaction()]);
    }
});
echo "ok\n";
?>
--EXPECT--
ok
