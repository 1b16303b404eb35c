--TEST--
The manual's worker runs in Laravel, with its own connections, reported exceptions and an Artisan command
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/frameworks.php';

$postgres = new Database('pgsql');
array_map(fn ($folder) => mkdir(scratch($folder), recursive: true), ['storage', 'bootstrap/cache']);
php_file('vendor/autoload.php', "require '/usr/share/php/Illuminate/autoload.php'; require __DIR__ . '/../app.php';");
php_file('app.php', str_replace('REGISTER', sample('framework-tasks.md', '->singleton('), <<<'PHP'
    namespace App;

    use Illuminate\Support\Facades\DB;

    class AppServiceProvider extends \Illuminate\Support\ServiceProvider
    {
        public function register() { REGISTER }
        public function boot() { config(['booted_in' => DB::selectOne('SELECT pg_backend_pid() AS id')->id]); }
    }

    class Orders
    {
        public function end($id)
        {
            $id === 1 || throw new \DomainException("Order $id is disputed");
            // Through PDO itself, since Laravel's own methods would make up for a dead connection.
            $session = DB::connection()->getPdo()->query('SELECT pg_backend_pid()')->fetchColumn();
            echo $session === config('booted_in') ? 'shared' : 'a session of its own';
        }
    }

    class Kernel extends \Illuminate\Foundation\Console\Kernel
    {
        protected function commands()
        {
            $this->command('reports:send', function () { $this->line('No printer'); return 3; });
        }
    }
    PHP));
php_file('bootstrap/app.php', <<<'PHP'
    $app = new Illuminate\Foundation\Application(dirname(__DIR__));
    $app->singleton(Illuminate\Contracts\Console\Kernel::class, App\Kernel::class);
    $app->singleton(Illuminate\Contracts\Debug\ExceptionHandler::class, Illuminate\Foundation\Exceptions\Handler::class);
    return $app;
    PHP);
$boot = 'require __DIR__ . "/vendor/autoload.php";
    $kernel = (require __DIR__ . "/bootstrap/app.php")->make(Illuminate\Contracts\Console\Kernel::class);';
php_file('artisan', $boot . 'exit($kernel->handle(new Symfony\Component\Console\Input\ArgvInput(), new Symfony\Component\Console\Output\ConsoleOutput()));');
$database = ['driver' => 'pgsql', 'host' => '127.0.0.1', 'port' => $postgres->port, 'database' => $postgres->name, 'username' => 'test'];
$settings = [
    'app' => ['providers' => [
        'Illuminate\Database\DatabaseServiceProvider', 'Illuminate\Filesystem\FilesystemServiceProvider', 'App\AppServiceProvider',
    ]],
    'database' => ['default' => 'main', 'connections' => ['main' => $database]],
    'logging' => ['default' => 'main', 'channels' => ['main' => ['driver' => 'single', 'path' => scratch('laravel.log')]]],
];
foreach ($settings as $name => $values) {
    php_file("config/$name.php", 'return ' . var_export($values, true) . ';');
}
php_file('tasks.php', sample('framework-tasks.md', 'DB::purge()'));

$request = php_file('request.php', $boot . '$kernel->bootstrap(); foreach ([1, 2] as $id) {
    $order = (object) ["id" => $id, "paid_until" => now()];' . sample('framework-tasks.md', '$order->paid_until') . '}');
same('[0]', start_application($request)->result());

work_through_tasks('sqlite:' . scratch('storage/tasks.db'));
$log = file_get_contents(scratch('laravel.log'));
like('*ERROR: Order 2 is disputed {"exception":"[object] (DomainException*', $log);
like('*ERROR: reports: The command exited with status 3 {"output":"No printer*', $log);
same(false, str_contains($log, 'ERROR: end-order'));

echo 'ok';
?>
--EXPECT--
ok
