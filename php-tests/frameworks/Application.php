<?php

/** What the packages' tests include: a real application outside the checkout, on Debian's framework. */

require_once __DIR__ . '/../support/scheduler.php';
require_once __DIR__ . '/../support/manual.php';
require_once __DIR__ . '/../support/Database.php';

final class Application
{
    private const EXTENSIONS = [
        'pdo', 'mysqlnd', 'pdo_mysql', 'pdo_pgsql', 'pdo_sqlite', 'mbstring', 'iconv', 'xml', 'dom', 'phar', 'zip',
        'intl',
    ];

    /** What Composer would have installed, and what loads Debian's copy of it. */
    private const FRAMEWORKS = [
        'laravel' => [['laravel/framework' => '8.83.26'], 'artisan'],
        'symfony' => [['symfony/framework-bundle' => '5.4.0'], 'bin/console'],
    ];

    public $folder;

    /** The variables that its processes get. */
    public $environment = [];

    /** Installs the package as the manual says, from its "archive" or from its "path". */
    public function __construct(private $framework, $environment = [], $from = 'archive')
    {
        $this->folder = scratch("$framework-" . bin2hex(random_bytes(2)));
        @mkdir(scratch('ini'));
        $lines = array_map(fn ($name) => "extension=$name\n", self::EXTENSIONS);
        file_put_contents(scratch('ini/app.ini'), [...$lines, "error_reporting=E_ALL & ~E_DEPRECATED\n"]);
        $this->environment = $environment + ['PHP_INI_SCAN_DIR' => scratch('ini'), 'NOTES' => scratch('notes')];

        same('[0]', (new Script(['cp', '-r', __DIR__ . "/$framework-app", $this->folder]))->result());
        $this->write('composer.json', json_encode([
            'name' => 'test/shop',
            'version' => '1.0.0',
            'replace' => self::FRAMEWORKS[$framework][0],
            'repositories' => ['packagist.org' => false],
            'autoload' => ['psr-4' => ['App\\' => ['app/', 'src/']], 'files' => ['debian.php']],
        ]));
        $checkout = REPOSITORY;
        if ($from === 'archive') {
            $checkout = scratch('checkout');
            like('Made *[0]', (new Script([REPOSITORY . '/packaging/integrations', "$checkout/dist"]))->result());
        }
        $steps = sample('frameworks.md', $from === 'archive' ? 'artifact' : 'repositories.mexti \'{"type": "path"');
        like('*[0]', $this->shell(strtr($steps, ['~/mexti' => $checkout, 'laravel' => $framework])));
        if ($framework === 'symfony') {
            $this->write('config/bundles.php', '<?php ' . sample('frameworks.md', 'MextiBundle::class'));
            $this->write('config/packages/messenger.yaml', sample('frameworks.md', 'failure_transport'));
        }
    }

    /** The variables that make a Database the application's own. */
    public static function on(Database $database)
    {
        return ['DATABASE_URL' => $database->url];
    }

    public function write($name, $text, $flags = 0)
    {
        @mkdir(dirname("$this->folder/$name"), recursive: true);
        file_put_contents("$this->folder/$name", $text, $flags);
    }

    public function shell($commands)
    {
        $composer = [
            'COMPOSER_HOME' => scratch('composer'), 'COMPOSER_ALLOW_SUPERUSER' => '1',
            'COMPOSER_NO_INTERACTION' => '1', 'COMPOSER_DISABLE_NETWORK' => '1', 'COMPOSER_NO_AUDIT' => '1',
        ];
        $command = ['sh', '-ec', "cd \"\$0\"; $commands", $this->folder];
        return (new Script($command, $this->environment + $composer))->result();
    }

    /** Starts one of the framework's commands. */
    public function start(...$arguments)
    {
        return $this->php("$this->folder/" . self::FRAMEWORKS[$this->framework][1], ...$arguments);
    }

    /** Adds settings of Symfony's, which then builds its container anew. */
    public function configure($yaml)
    {
        $this->write('config/packages/test.yaml', $yaml);
        same('[0]', $this->shell('rm -rf var/cache'));
    }

    /** Runs a command, which must succeed, and gives what it printed. */
    public function command(...$arguments)
    {
        $result = $this->start(...$arguments)->result();
        str_ends_with($result, '[0]') || fail("$arguments[0] failed: $result" . $this->log());
        return substr($result, 0, -3);
    }

    /** Runs code in the booted application, and gives what that returns, or else the class and text of its exception. */
    public function run($code)
    {
        $this->write($file = 'code-' . bin2hex(random_bytes(4)) . '.php', "<?php namespace App; $code");
        $result = $this->php("$this->folder/run.php", "$this->folder/$file")->result();
        preg_match('/^returned (.*)\[0\]$/sD', $result, $match) || fail($result . $this->log());
        return json_decode($match[1], true);
    }

    public function log()
    {
        return (string) @file_get_contents("$this->folder/log");
    }

    private function php(...$arguments)
    {
        $process = new Script([PHP_BINARY, ...$arguments], $this->environment);
        // Before the scratch folder goes.
        register_shutdown_function(fn () => $process->status === null && $process->kill());
        return $process;
    }

    /** Starts a web server, and gives a function that makes a request, for its status, headers and body. */
    public function serve()
    {
        $server = $this->php('-S', '127.0.0.1:0', '-t', "$this->folder/public", "$this->folder/public/index.php");
        preg_match('~http://[\d.:]+~', $line = $server->line(), $origin) || fail($line);
        return function ($path, $headers = [], $form = null) use ($origin) {
            $headers = str_replace('ORIGIN', $origin[0], $headers);
            $http = ['ignore_errors' => true, 'follow_location' => 0, 'header' => $headers];
            if ($form !== null) {
                $http = ['method' => 'POST', 'content' => http_build_query($form)] + $http;
                $http['header'][] = 'Content-Type: application/x-www-form-urlencoded';
            }
            $stream = fopen($origin[0] . $path, 'r', false, stream_context_create(['http' => $http]));
            $head = stream_get_meta_data($stream)['wrapper_data'];
            return [(int) explode(' ', $head[0])[1], strtolower(implode("\n", $head)), stream_get_contents($stream)];
        };
    }
}

/** Waits for so many notes, and gives all that there are. They are then forgotten. */
function take_notes($count = 0)
{
    for ($end = clock() + 60; count($notes = notes()) < $count; usleep(5000)) {
        clock() < $end || fail("expected $count notes, got " . json_encode($notes));
    }
    file_put_contents(scratch('notes'), '');
    return $notes;
}

/** Ends a worker as a supervisor would. */
function stop_worker(Script $worker)
{
    $worker->signal(SIGTERM);
    like('*[0]', $output = $worker->result());
    return $output;
}

/** The status and reason of each run of a task, oldest first. */
function runs_of($store, $task)
{
    $runs = array_reverse((new mexti\Scheduler($store))->history($task, 100));
    return array_map(fn ($run) => trim("$run[status] $run[reason]"), $runs);
}
