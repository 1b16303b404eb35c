<?php

/** The scheduler's workloads that are only for PostgreSQL and MariaDB. */

declare(strict_types=1);

use mexti\Bench\Server;
use mexti\Run;
use mexti\Scheduler;
use mexti\Timer;

return [
    // Each call is a transaction of its own, and has a through() of its own, as in a web request.
    'set by PDO' => function (string $store, int $n): array {
        [$scheduler, $db] = [new Scheduler($store), Server::connect($store)];
        $scheduler->at('end', 1, 0);
        $began = hrtime(true);
        for ($id = 1; $id <= $n; $id++) {
            $scheduler->through($db)->at('end', $id, time() - 1, ['order' => $id]);
        }
        return ['rate' => $n / (hrtime(true) - $began) * 1e9];
    },

    'set together' => function (string $store, int $start, int $client, int $n): array {
        ($scheduler = new Scheduler($store))->dueAt('end', 0);
        Server::waitFor($start);
        for ($id = $client * $n; $id < ($client + 1) * $n; $id++) {
            $scheduler->at('end', $id, time() - 1, ['order' => $id]);
        }
        return ['count' => $n, 'end' => hrtime(true)];
    },

    'fill due' => function (string $store, int $n, int $after = 0): array {
        $entries = function () use ($n, $after): Generator {
            for ($order = 1; $order <= $n; $order++) {
                yield $after + $order => [time() - 1, ['order' => $order]];
            }
        };
        (new Scheduler($store))->atMany('end', $entries());
        return [];
    },

    // It stops once it has had nothing to do for a second.
    'fire together' => function (string $store, int $start): array {
        [$scheduler, $figures] = [new Scheduler($store), ['count' => 0, 'checksum' => 0, 'end' => $start]];
        $scheduler->task('end', function (Run $run) use (&$figures): void {
            $figures['count']++;
            $figures['checksum'] += $run->payload['order'];
            $figures['end'] = hrtime(true);
        }, fork: false);
        Server::waitFor($start);
        Timer::tick(100, function () use ($scheduler, &$figures): void {
            hrtime(true) - $figures['end'] > 1e9 && $scheduler->stop();
        });
        $scheduler->run();
        return $figures;
    },

    // An application that has read, has set an entry of the same task, and does not commit.
    'hold' => function (string $store, int $seconds): array {
        ($db = Server::connect($store))->exec('CREATE TABLE orders (id INT)');
        $db->beginTransaction();
        $db->query('SELECT count(*) FROM orders')->fetchAll();
        (new Scheduler($store))->through($db)->at('end', 'held', 0, ['order' => 0]);
        sleep($seconds);
        $db->rollBack();
        return [];
    },
];
