<?php

/**
 * Setting and firing with Laravel's queue, as lean as it gets: phpredis, a database server, or SQLite with a
 * write-ahead log; a plain class for a job; and a loop of pop() and fire() in place of its worker.
 */

declare(strict_types=1);

use Illuminate\Container\Container;
use Illuminate\Contracts\Queue\Queue;
use Illuminate\Database\Capsule\Manager as Database;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Queue\DatabaseQueue;
use Illuminate\Queue\RedisQueue;
use Illuminate\Redis\RedisManager;
use mexti\Bench\LaravelHandler;

require '/usr/share/php/Illuminate/autoload.php';

$sqlite = function (string $path): DatabaseQueue {
    touch($path);
    ($database = new Database())->addConnection(['driver' => 'sqlite', 'database' => $path]);
    $database->getConnection()->unprepared(<<<'SQL'
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;
        CREATE TABLE IF NOT EXISTS jobs (
            id INTEGER PRIMARY KEY AUTOINCREMENT, queue VARCHAR NOT NULL, payload TEXT NOT NULL,
            attempts INTEGER NOT NULL, reserved_at INTEGER, available_at INTEGER NOT NULL, created_at INTEGER NOT NULL
        );
        CREATE INDEX IF NOT EXISTS jobs_queue_index ON jobs (queue);
        SQL);
    return new DatabaseQueue($database->getConnection(), 'jobs');
};

// With the table of Laravel's own migration.
$server = function (string $url): DatabaseQueue {
    ($database = new Database())->addConnection(['url' => $url]);
    $schema = $database->getConnection()->getSchemaBuilder();
    $schema->hasTable('jobs') || $schema->create('jobs', function (Blueprint $table): void {
        $table->bigIncrements('id');
        $table->string('queue')->index();
        $table->longText('payload');
        $table->unsignedTinyInteger('attempts');
        $table->unsignedInteger('reserved_at')->nullable();
        $table->unsignedInteger('available_at');
        $table->unsignedInteger('created_at');
    });
    return new DatabaseQueue($database->getConnection(), 'jobs');
};

$redis = fn (string $url): RedisQueue =>
    new RedisQueue(new RedisManager(Container::getInstance(), 'phpredis', ['default' => ['url' => $url]]));

$connect = function (string $store) use ($sqlite, $redis, $server): Queue {
    $queue = match (strstr($store, ':', true)) {
        'sqlite' => $sqlite(substr($store, strlen('sqlite:'))),
        'redis' => $redis($store),
        default => $server($store),
    };
    $queue->setContainer(Container::getInstance());
    $queue->size();
    return $queue;
};

// As the server would by itself in time. With no statistics, PostgreSQL sorts the whole table for each pop().
$analyzed = function (Queue $queue): Queue {
    $db = $queue instanceof DatabaseQueue ? $queue->getDatabase() : null;
    match ($db?->getDriverName()) {
        'pgsql' => $db->statement('ANALYZE jobs'),
        'mysql' => $db->select('ANALYZE TABLE jobs'),
        default => null,
    };
    return $queue;
};

return [
    'set' => function (string $store, int $n) use ($connect): array {
        [$queue, $began] = [$connect($store), hrtime(true)];
        for ($id = 1; $id <= $n; $id++) {
            $queue->later(-1, 'end', ['order' => $id]);
        }
        return ['rate' => $n / (hrtime(true) - $began) * 1e9];
    },

    'fire' => function (string $store, int $n) use ($connect, $analyzed): array {
        $handler = Container::getInstance()->instance('end', new LaravelHandler());
        [$queue, $began] = [$analyzed($connect($store)), hrtime(true)];
        while ($job = $queue->pop()) {
            $job->fire();
        }
        return ['rate' => $n / (hrtime(true) - $began) * 1e9, 'checksum' => $handler->checksum];
    },
];
