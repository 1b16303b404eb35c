<?php

declare(strict_types=1);

namespace mexti\Bench;

use Database;
use Generator;
use RuntimeException;
use SqlServer;

/** The scheduler's figures on PostgreSQL or MariaDB, with the server's default durability. Time is by the clock. */
final class SqlContest
{
    public const HEADER = SchedulerContest::HEADER;

    private const RUNS = 3;
    private const SET = 2000;
    private const FIRED = 30_000;

    private readonly SqlServer $server;

    public function __construct(private readonly string $kind)
    {
        $this->server = SqlServer::own($kind, '--durable');
    }

    /** @return Generator<string> */
    public function rows(): Generator
    {
        $rates = $this->rates();
        $row = fn (string $measure, float $ours, string $against, float $theirs): string =>
            Row::of("$measure, a second", ...Row::ratio($ours, $against, $theirs));
        yield $row('Set by URL', $rates['set'], 'Laravel', $rates['laravel set']);
        yield $row('Set by PDO', $rates['pdo set'], 'Laravel', $rates['laravel set']);
        yield $row('Set by URL', $rates['set'], 'bare', $rates['bare set']);
        yield $row('Fire', $rates['fire'], 'Laravel', $rates['laravel fire']);
        yield $row('Fire', $rates['fire'], 'bare', $rates['bare fire']);
        yield SchedulerContest::lateness($this->newStore());
        yield $row('Set by 16 clients', $this->clients('sql'), 'bare', $this->clients('bare'));
        yield $row('Fire by 4 workers', $this->workers(4), 'one worker', $rates['fire']);
        yield $this->besideTransaction(60, $rates['fire']);
        $this->server->kill();
    }

    /**
     * Among so many entries, and then once a tenth as many have been fired.
     *
     * @return Generator<string>
     */
    public function backlog(int $waiting): Generator
    {
        $database = new Database($this->server);
        $first = $this->among($database, 100_000, true);
        $fill = fn (): array => Workload::run('mexti', 'fill', $database->url, $waiting);
        $fire = fn (): float => $this->fire($database, intdiv($waiting, 10), $waiting);
        $stages = ['among ' . number_format($waiting) => $fill];
        $stages['after firing ' . number_format($waiting / 10)] = $fire;
        foreach ($stages as $stage => $prepare) {
            $prepare();
            $now = $this->among($database, $waiting, false);
            foreach (['Set', 'Fire'] as $measure) {
                yield Row::of("$measure $stage, a second", ...Row::ratio($now[$measure], 'at first', $first[$measure]));
            }
            // A query that used no index would read millions.
            $read = [sprintf('%.1f', $now['read']), sprintf('at first: %.1f', $first['read'])];
            yield Row::of("Rows read for each entry $stage", ...$read, ...['']);
        }
        $this->server->kill();
    }

    /** @return array<string, float> */
    private function rates(): array
    {
        for ($run = 0; $run < self::RUNS; $run++) {
            $runs['set'][] = Workload::run('mexti', 'set', $this->newStore(), self::SET)['rate'];
            $runs['pdo set'][] = Workload::run('sql', 'set by PDO', $this->newStore(), self::SET)['rate'];
            $runs['bare set'][] = Workload::run('bare', 'set', $this->newStore(), self::SET)['rate'];
            $runs['laravel set'][] = Workload::run('laravel', 'set', $store = $this->newStore(), self::SET)['rate'];
            $runs['laravel fire'][] = self::checked(Workload::run('laravel', 'fire', $store, self::SET), self::SET);
            $runs['fire'][] = $this->fire(new Database($this->server), self::FIRED);
            $bare = Workload::run('bare', 'fire', $this->newStore(), self::FIRED);
            $runs['bare fire'][] = self::checked($bare, self::FIRED);
        }
        return array_map(Measure::median(...), $runs);
    }

    private function clients(string $file): float
    {
        Workload::run($file === 'bare' ? 'bare' : 'mexti', 'set', $store = $this->newStore(), 1);
        return $this->together(16, $file, 'set together', $store, 1000)['rate'];
    }

    private function workers(int $count): float
    {
        Workload::run('sql', 'fill due', $store = $this->newStore(), $count * self::FIRED);
        return self::checked($this->together($count, 'sql', 'fire together', $store), $count * self::FIRED);
    }

    /** @return array{rate: float, checksum: int} */
    private function together(int $count, string $file, string $workload, string $store, int ...$numbers): array
    {
        $start = hrtime(true) + 1_500_000_000;
        $begin = fn (int $index): Workload => new Workload($file, $workload, $store, $start, $index, ...$numbers);
        $all = array_map(fn (Workload $each): array => $each->figures(), array_map($begin, range(1, $count)));
        $rate = array_sum(array_column($all, 'count')) / (max(array_column($all, 'end')) - $start) * 1e9;
        return ['rate' => $rate, 'checksum' => array_sum(array_column($all, 'checksum'))];
    }

    /** The server has to keep each row that is deleted meanwhile, so the last round is the one that counts. */
    private function besideTransaction(int $seconds, float $alone): string
    {
        $database = new Database($this->server);
        $this->fire($database, 1);
        $holder = new Workload('sql', 'hold', $database->url, $seconds + 10);
        for ($end = hrtime(true) + $seconds * 1e9; hrtime(true) < $end;) {
            $rate = $this->fire($database, self::FIRED);
        }
        $holder->figures();
        $measure = "Fire beside a transaction that is $seconds s old, a second";
        return Row::of($measure, ...Row::ratio($rate, 'alone', $alone));
    }

    /** @return array{Set: float, Fire: float, read: float} */
    private function among(Database $database, int $waiting, bool $fill): array
    {
        $fill && Workload::run('mexti', 'fill', $database->url, $waiting);
        $before = $this->rowsRead($database);
        $set = Workload::run('mexti', 'set among', $database->url, self::SET, $waiting);
        Workload::run('mexti', 'make due', $database->url, self::FIRED, $waiting);
        $fire = Workload::run('mexti', 'fire', $database->url, self::FIRED);
        $read = ($this->rowsRead($database) - $before) / (self::SET + self::FIRED);
        return ['Set' => $set['rate'], 'Fire' => $fire['rate'], 'read' => $read];
    }

    /** By the server's own count, from tables and from indexes. */
    private function rowsRead(Database $database): float
    {
        // PostgreSQL adds a connection's counts as that ends.
        sleep(1);
        return (float) $database->column($this->kind === 'pgsql'
            ? 'SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables) + sum(idx_tup_read) FROM pg_stat_user_indexes'
            : "SELECT sum(variable_value) FROM information_schema.global_status
                WHERE variable_name LIKE 'HANDLER_READ%'")[0];
    }

    /** Fires so many new entries, whose ids follow $after. */
    private function fire(Database $database, int $count, int $after = 0): float
    {
        Workload::run('sql', 'fill due', $database->url, $count, $after);
        return self::checked(Workload::run('mexti', 'fire', $database->url, $count), $count);
    }

    /** @param array<string, int|float> $fired */
    private static function checked(array $fired, int $count): float
    {
        return $fired['checksum'] === intdiv($count * ($count + 1), 2)
            ? $fired['rate']
            : throw new RuntimeException('Not each entry was fired once');
    }

    private function newStore(): string
    {
        return (new Database($this->server))->url;
    }
}
