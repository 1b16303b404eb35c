--TEST--
On Doctrine's PostgreSQL or MySQL, a message is part of the transaction, and no migration drops the tables
--FILE--
<?php

require __DIR__ . '/Application.php';

$app = new Application('symfony');
$app->configure('framework: {messenger: {transports: {async: {retry_strategy: {max_retries: 0}}}}}');
foreach (Database::KINDS as $kind) {
    $database = new Database($kind);
    $app->environment = Application::on($database) + $app->environment;
    $app->command('messenger:setup-transports');

    // The second value is what another connection sees.
    same([[1, 0], [0, 0], [1, 0], [1, 1]], $app->run(<<<PHP
        \$waiting = fn () => \$container->get('scheduler')->status()['async']['waiting'] ?? 0;
        foreach (['rollBack', 'commit'] as \$end) {
            \$db->beginTransaction();
            \$bus->dispatch(new Work("$kind \$end"));
            \$seen[] = [\$container->get('async')->getMessageCount(), \$waiting()];
            \$db->\$end();
            \$seen[] = [\$container->get('async')->getMessageCount(), \$waiting()];
        }
        return \$seen;
        PHP));

    $kill = $kind === 'pgsql' ? 'SELECT pg_terminate_backend(pg_backend_pid())' : 'KILL CONNECTION_ID()';
    same(1, $app->run(strtr(<<<'PHP'
        $db->close();
        $bus->dispatch(new Work('KIND closed'));
        try {
            $db->getNativeConnection()->exec('KILL');
        } catch (\PDOException) {
            $bus->dispatch(new Work('KIND lost'));
        }
        $bus->dispatch(new Work('KIND careless', ['$this->db->beginTransaction(); throw new Exception("Left open");']));
        PHP, ['KILL' => $kill, 'KIND' => $kind])));
    $app->command('messenger:consume', 'async', '--limit=4');
    same(["$kind commit 1", "$kind closed 1", "$kind lost 1", "$kind careless 1"], take_notes());
    same([1, 0, 0], counts(new mexti\Scheduler($database->url), 'failed'));

    // What a migration to an empty schema would do.
    $database->pdo()->exec('CREATE TABLE orders (id INTEGER)');
    same(['DROP TABLE orders'], $app->run(<<<'PHP'
        $manager = $db->createSchemaManager();
        $changes = $manager->createComparator()->compareSchemas($manager->introspectSchema(), new \Doctrine\DBAL\Schema\Schema());
        return array_values(preg_grep('/^DROP (TABLE|SEQUENCE)/', $db->getDatabasePlatform()->getAlterSchemaSQL($changes)));
        PHP));

    // Without the setup, the first dispatch makes the tables.
    $app->environment = Application::on(new Database($kind)) + $app->environment;
    same(1, $app->run('$bus->dispatch(new Work("first")); return $container->get("async")->getMessageCount();'));
}

echo 'ok';
?>
--EXPECT--
ok
