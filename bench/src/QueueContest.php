<?php

declare(strict_types=1);

namespace mexti\Bench;

use Application;
use Database;
use Generator;
use RedisServer;
use RuntimeException;
use SqlServer;

/** Laravel's queue:work in a real application, on mexti and on Laravel's own driver for the same server. */
final class QueueContest
{
    public const HEADER = "| Store | Measure | mexti | Against | Ratio |\n|---|---|--:|--:|--:|\n";

    private const RUNS = 3;
    private const SERVERS = ['pgsql' => 'PostgreSQL', 'mysql' => 'MariaDB'];

    /** Notes how many jobs there were, and the seconds from the start of the first to the end of the last. */
    private const STOPWATCH = <<<'PHP'
        <?php
        $watch = (object) ['jobs' => 0, 'first' => null, 'last' => null];
        app('queue')->before(fn () => $watch->first ??= hrtime(true));
        app('queue')->after(fn () => [$watch->jobs++, $watch->last = hrtime(true)]);
        register_shutdown_function(fn () => $watch->jobs && note([$watch->jobs, ($watch->last - $watch->first) / 1e9]));
        PHP;

    /** With no statistics, PostgreSQL sorts Laravel's whole table for each job. */
    private const ANALYZE = <<<'PHP'
        match (app('db')->getDriverName()) {
            'pgsql' => app('db')->statement('ANALYZE jobs'),
            'mysql' => app('db')->select('ANALYZE TABLE jobs'),
            default => null,
        };
        PHP;

    public function __construct(private readonly int $jobs = 2000)
    {
    }

    /** @return Generator<string> */
    public function rows(): Generator
    {
        $redis = new RedisServer();
        yield $this->compare('Redis', 'redis', ['REDIS_URL' => $redis->url, 'MEXTI_STORE' => $redis->url]);
        yield $this->compare('SQLite', 'database', []);
        foreach (self::SERVERS as $kind => $name) {
            $server = SqlServer::own($kind, '--durable');
            yield $this->compare($name, 'database', Application::on(new Database($server)));
            $server->kill();
        }
    }

    /** @param array<string, string> $environment */
    private function compare(string $store, string $driver, array $environment): string
    {
        $app = $this->application($environment);
        $rates = [];
        for ($run = 0; $run < self::RUNS; $run++) {
            foreach (['mexti', $driver] as $connection) {
                $rates[$connection][] = $this->rate($app, $connection);
            }
        }
        [$ours, $theirs] = [Measure::median($rates['mexti']), Measure::median($rates[$driver])];
        $wait = sprintf('%.1f ms', $this->wait($app) * 1e3);
        return Row::of($store, 'Empty jobs, a second', ...Row::ratio($ours, "`$driver`", $theirs))
            . Row::of($store, 'From dispatch to start, when idle', $wait, '', '');
    }

    /** @param array<string, string> $environment */
    private function application(array $environment): Application
    {
        @mkdir(scratch('ini'));
        $extensions = preg_replace('/.+/', "extension=$0\n", ['posix', 'ctype', 'tokenizer', 'igbinary', 'redis']);
        file_put_contents(scratch('ini/more.ini'), [...$extensions, "zend_extension=opcache\nopcache.enable_cli=1\n"]);

        $app = new Application('laravel', $environment);
        $app->write('boot.php', self::STOPWATCH);
        $app->write('app/Nothing.php', '<?php namespace App; class Nothing { public function handle() {} }');
        $app->command('migrate', '--force');
        if ($environment === []) {
            $app->run('app("db")->statement("PRAGMA journal_mode = WAL");');
        }
        return $app;
    }

    private function rate(Application $app, string $connection): float
    {
        $app->run("app('queue')->connection('$connection')->bulk(array_fill(0, $this->jobs, new Nothing()));");
        $connection === 'database' && $app->run(self::ANALYZE);
        $app->command('queue:work', $connection, '--stop-when-empty', '--sleep=0', '--quiet');
        [[$jobs, $seconds]] = take_notes(1);
        return $jobs === $this->jobs ? $jobs / $seconds : throw new RuntimeException("$connection ran $jobs jobs");
    }

    private function wait(Application $app): float
    {
        $worker = $app->start('queue:work', 'mexti', '--max-jobs=50', '--quiet');
        $app->run(<<<'PHP'
            for ($i = 0; $i < 50; $i++) {
                usleep(random_int(20_000, 120_000));
                $job = new Work('', ['note((hrtime(true) - ' . hrtime(true) . ') / 1e9);']);
                app('queue')->connection('mexti')->push($job);
            }
            PHP);
        $worker->wait();
        return Measure::median(array_values(array_filter(take_notes(), 'is_float')));
    }
}
