--TEST--
On Laravel's own PostgreSQL or MySQL, a job is part of the transaction, also after a reconnect
--FILE--
<?php

require __DIR__ . '/Application.php';

$app = new Application('laravel', ['QUEUE_CONNECTION' => 'mexti']);
foreach (Database::KINDS as $kind) {
    $database = new Database($kind);
    $app->environment = Application::on($database) + ['MEXTI_STORE' => ''] + $app->environment;
    $app->command('migrate', '--force');

    // The second value is what another connection sees.
    same([[1, 0], [0, 0], [1, 0], [2, 2]], $app->run(<<<'PHP'
        use Illuminate\Support\Facades\{DB, Queue};

        $sizes = fn () => [Queue::size(), app(\mexti\Scheduler::class)->status()['default']['waiting'] ?? 0];
        foreach (['rollBack', 'commit'] as $end) {
            DB::beginTransaction();
            WorkWithId::dispatch($end);
            Work::dispatch("after $end")->afterCommit();
            $seen[] = $sizes();
            DB::$end();
            $seen[] = $sizes();
        }
        DB::beginTransaction();
        Queue::cancel('commit');
        DB::rollBack();
        return $seen;
        PHP));

    $kill = $kind === 'pgsql' ? 'SELECT pg_terminate_backend(pg_backend_pid())' : 'KILL CONNECTION_ID()';
    same(1, $app->run(str_replace('KILL', $kill, <<<'PHP'
        use Illuminate\Support\Facades\{Bus, DB};

        DB::disconnect();
        Work::dispatch('disconnected');
        rescue(fn () => DB::getPdo()->exec('KILL'), report: false);
        Work::dispatch('lost');
        Bus::chain([new Work('loses it', ['rescue(fn () => app("db")->getPdo()->exec("KILL"));']), new Work('next')])->dispatch();
        Bus::batch([new Work('in a batch')])->dispatch();
        PHP)));
    $app->command('queue:work', '--stop-when-empty', '--sleep=0');
    same(['commit 1', 'after commit 1', 'disconnected 1', 'lost 1', 'loses it 1', 'in a batch 1', 'next 1'], take_notes());

    // The same database, named twice.
    $app->environment['MEXTI_STORE'] = $database->url;
    same(0, $app->run('app("db")->beginTransaction(); Work::dispatch("x"); app("db")->rollBack(); return app("queue")->size();'));

    // Without the migration, the first dispatch makes the tables.
    $app->environment = Application::on(new Database($kind)) + ['MEXTI_STORE' => ''] + $app->environment;
    same(1, $app->run('Work::dispatch("first"); return app("queue")->size();'));
}

// The second connection has the password and the TLS settings of the first.
$database = new Database('mysql');
$user = $database->addUser($password = 'p@ss/w#rd +&=%41');
$database->column("GRANT ALL ON $database->name.* TO $user");
$app->environment['DATABASE_URL'] = $database->urlFor($user, $password);
$app->command('migrate', '--force');
same(1, $app->run('Work::dispatch("x"); return app(\mexti\Scheduler::class)->status()["default"]["waiting"];'));
like('mexti\StoreException: *none.pem*', $app->run(<<<'PHP'
    config(['database.connections.main.options' => [\PDO::MYSQL_ATTR_SSL_CA => base_path('none.pem')]]);
    app('db')->purge();
    return app(\mexti\Scheduler::class)->status();
    PHP));

// Both connections use the application's schema.
$database = new Database('pgsql');
$database->pdo()->exec('CREATE SCHEMA shop');
$app->environment['DATABASE_URL'] = "$database->url?schema=shop&search_path=shop";
$app->command('migrate', '--force');
same(['shop'], $database->column("SELECT DISTINCT schemaname FROM pg_tables WHERE tablename LIKE 'mexti%'"));

echo 'ok';
?>
--EXPECT--
ok
