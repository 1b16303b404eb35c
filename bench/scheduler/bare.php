<?php

/** The least that a server allows: one prepared upsert to set, and a claim and a delete of 100 rows to fire. */

declare(strict_types=1);

use mexti\Bench\Server;

$connect = function (string $store): PDO {
    ($db = Server::connect($store))->setAttribute(PDO::ATTR_EMULATE_PREPARES, false);
    return $db;
};

$withTable = function (PDO $db): PDO {
    $db->exec('CREATE TABLE entries (id BIGINT PRIMARY KEY, due BIGINT NOT NULL, payload TEXT NOT NULL)');
    $db->exec('CREATE INDEX entries_due ON entries (due)');
    return $db;
};

$setter = function (PDO $db): Closure {
    $isPostgres = $db->getAttribute(PDO::ATTR_DRIVER_NAME) === 'pgsql';
    $upsert = $db->prepare('INSERT INTO entries VALUES (?, ?, ?) ' . ($isPostgres
        ? 'ON CONFLICT (id) DO UPDATE SET due = excluded.due, payload = excluded.payload'
        : 'ON DUPLICATE KEY UPDATE due = VALUES(due), payload = VALUES(payload)'));
    return fn (int $id): bool => $upsert->execute([$id, $id, serialize(['order' => $id])]);
};

/** Each gives the rows that it has put off by a lease. */
$claimers = [
    'pgsql' => function (PDO $db): Closure {
        $claim = $db->prepare('UPDATE entries SET due = 2000000000 WHERE id = ANY (ARRAY(
            SELECT id FROM entries WHERE due < 1000000000 ORDER BY due LIMIT 100 FOR UPDATE SKIP LOCKED
        )) RETURNING id, payload');
        return fn (): array => $claim->execute() ? $claim->fetchAll(PDO::FETCH_KEY_PAIR) : [];
    },
    'mysql' => fn (PDO $db): Closure => function () use ($db): array {
        $db->beginTransaction();
        $rows = $db->query('SELECT id, payload FROM entries WHERE due < 1000000000 ORDER BY due LIMIT 100
            FOR UPDATE SKIP LOCKED')->fetchAll(PDO::FETCH_KEY_PAIR);
        $rows && $db->exec('UPDATE entries SET due = 2000000000 WHERE id IN (' . implode(',', array_keys($rows)) . ')');
        $db->commit();
        return $rows;
    },
];

return [
    'set' => function (string $store, int $n) use ($connect, $withTable, $setter): array {
        [$set, $began] = [$setter($withTable($connect($store))), hrtime(true)];
        array_map($set, range(1, $n));
        return ['rate' => $n / (hrtime(true) - $began) * 1e9];
    },

    'set together' => function (string $store, int $start, int $client, int $n) use ($connect, $setter): array {
        $set = $setter($connect($store));
        Server::waitFor($start);
        array_map($set, range($client * $n, ($client + 1) * $n - 1));
        return ['count' => $n, 'end' => hrtime(true)];
    },

    'fire' => function (string $store, int $n) use ($connect, $withTable, $setter, $claimers): array {
        ($db = $withTable($connect($store)))->beginTransaction();
        array_map($setter($db), range(1, $n));
        $db->commit();
        $driver = $db->getAttribute(PDO::ATTR_DRIVER_NAME);
        $db->query($driver === 'pgsql' ? 'ANALYZE entries' : 'ANALYZE TABLE entries')->fetchAll();
        $db->setAttribute(PDO::ATTR_EMULATE_PREPARES, $driver === 'mysql');
        [$claim, $checksum, $began] = [$claimers[$driver]($db), 0, hrtime(true)];
        while ($rows = $claim()) {
            foreach ($rows as $payload) {
                $checksum += unserialize($payload)['order'];
            }
            $db->exec('DELETE FROM entries WHERE id IN (' . implode(',', array_keys($rows)) . ')');
        }
        return ['rate' => $n / (hrtime(true) - $began) * 1e9, 'checksum' => $checksum];
    },
];
