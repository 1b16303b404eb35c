--TEST--
The manual's worker runs in Symfony, with its own connections, logged failures and a console command
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/frameworks.php';

$postgres = new Database('pgsql');
$store = 'sqlite:' . scratch('tasks.db');
php_file('vendor/autoload.php', <<<'PHP'
    foreach (['Bundle/FrameworkBundle', 'Component/Console', 'Component/Dotenv', 'Component/Yaml', '../Doctrine/DBAL'] as $name) {
        require_once "/usr/share/php/Symfony/$name/autoload.php";
    }
    require_once '/usr/share/php/Composer/InstalledVersions.php';
    Composer\InstalledVersions::reload(['root' => ['name' => 'test/shop'], 'versions' => []]);
    require __DIR__ . '/../src/Kernel.php';
    require __DIR__ . '/../src/Tasks.php';
    PHP);
php_file('src/Kernel.php', <<<'PHP'
    namespace App;

    use Symfony\Component\Console\{Command\Command, Input\InputInterface, Output\OutputInterface};

    class Kernel extends \Symfony\Component\HttpKernel\Kernel
    {
        use \Symfony\Bundle\FrameworkBundle\Kernel\MicroKernelTrait;
    }

    class Orders
    {
        private $bootedIn;

        public function __construct(private \Doctrine\DBAL\Connection $connection)
        {
            $this->bootedIn = $connection->fetchOne('SELECT pg_backend_pid()');
        }

        public function end($id)
        {
            $id === 1 || throw new \DomainException("Order $id is disputed");
            echo $this->connection->fetchOne('SELECT pg_backend_pid()') === $this->bootedIn ? 'shared' : 'a session of its own';
        }
    }

    class Reports extends Command
    {
        protected function execute(InputInterface $input, OutputInterface $output): int
        {
            $output->writeln('No printer');
            return 3;
        }
    }
    PHP);
php_file('config/bundles.php', 'return [Symfony\Bundle\FrameworkBundle\FrameworkBundle::class => ["all" => true]];');
php_file('bin/console', <<<'PHP'
    require __DIR__ . '/../vendor/autoload.php';
    (new Symfony\Bundle\FrameworkBundle\Console\Application(new App\Kernel('prod', false)))->run();
    PHP);
file_put_contents(scratch('composer.json'), '{}');
file_put_contents(scratch('.env'), "APP_ENV=prod\nMEXTI_STORE=$store\n");
$log = scratch('symfony.log');
file_put_contents(scratch('config/services.yaml'), sample('framework-tasks.md', 'services:') . <<<YAML
        App\Orders: {autowire: true}
        App\Reports: {tags: [{name: console.command, command: 'reports:send'}]}
        Doctrine\DBAL\Connection:
            factory: [Doctrine\DBAL\DriverManager, getConnection]
            arguments: [{driver: pdo_pgsql, host: 127.0.0.1, port: $postgres->port, dbname: $postgres->name, user: test}]
        logger: {class: Symfony\Component\HttpKernel\Log\Logger, arguments: [error, '$log']}
    framework: {secret: test}
    YAML);
php_file('src/Tasks.php', sample('framework-tasks.md', 'final class Tasks'));
php_file('tasks.php', sample('framework-tasks.md', 'bootEnv'));

(new mexti\Scheduler($store))->atMany('end-order', [1 => time(), 2 => time()]);
work_through_tasks($store);
like('*[error] end-order: Uncaught DomainException: Order 2 is disputed*', file_get_contents($log));
like('*[error] reports: The command exited with status 3*', file_get_contents($log));

echo 'ok';
?>
--EXPECT--
ok
