<?php

require_once __DIR__ . '/../../support/sql.php';
require_once __DIR__ . '/../../support/Fpm.php';
require_once __DIR__ . '/shared.php';

/** Customers use the shop under php-fpm while requests, workers and the server are killed at random. */
final class ShopFaults
{
    private const MODES = ['forked', 'reused', 'direct'];
    private const FAULTS = [
        'requests killed' => 'killRequest',
        'workers killed' => 'killWorker',
        'servers killed' => 'killServer',
    ];

    private $database;
    private $scheduler;
    private $environment;
    private $fpm;
    private $workers = [];

    /** Gives counts of what happened, or fails the test. */
    public static function run($kind, $seconds, $seed)
    {
        mt_srand($seed);
        return (new self($kind))->deal($seconds, $seed);
    }

    private function __construct($kind)
    {
        $this->database = new Database(SqlServer::own($kind));
        $this->scheduler = with_tables($this->database);
        array_map($this->database->column(...), Shop::TABLES);
        $this->environment = ['STORE' => $this->database->url, 'DSN' => $this->database->dsn];
        touch($this->environment['DEATHS'] = scratch("$kind-deaths"));
        array_map('putenv', array_map(fn ($a, $b) => "$a=$b", array_keys($this->environment), $this->environment));
        load_drivers_in_other_processes();
        $this->fpm = new Fpm('pm.max_children = 3', 'clear_env = no');
    }

    private function deal($seconds, $seed)
    {
        $this->workers = array_map($this->startWorker(...), self::MODES);
        [$end, $counts] = [clock() + $seconds, []];
        $customers = array_map(fn ($index) => $this->startCustomers("c$index", 2 * $seed + $index, $end), [0, 1]);
        for ($deck = []; clock() < $end || count($counts) < count(self::FAULTS); pause(mt_rand(100, 500) / 1000)) {
            if (!$deck) {
                $deck = [...array_keys(self::FAULTS), 'requests killed', 'workers killed', 'workers killed'];
                shuffle($deck);
            }
            $this->{self::FAULTS[$fault = array_pop($deck)]}();
            $counts[$fault] = ($counts[$fault] ?? 0) + 1;
        }
        array_map(fn ($pid) => pcntl_waitpid($pid, $status), $customers);
        $this->drain();
        $deaths = array_count_values(file($this->environment['DEATHS'], FILE_IGNORE_NEW_LINES));
        $counts['requests killed'] += $deaths['fpm-fcgi'] ?? 0;
        $counts = $this->verdict() + $counts + ['runs killed' => $deaths['cli'] ?? 0];
        $this->database->server->kill();
        return $counts;
    }

    private function startWorker($mode)
    {
        return new Script([PHP_BINARY, __DIR__ . '/worker.php', $mode], ['MEXTI_VALGRIND' => '']);
    }

    /** Each buys, and then tops up or cancels, often just as the order runs out. */
    private function startCustomers($prefix, $seed, $end)
    {
        if ($pid = pcntl_fork()) {
            return $pid;
        }
        mt_srand($seed);
        for ($bought = 0; clock() < $end; usleep(25_000)) {
            $action = ['buy', 'buy', 'buy', 'topUp', 'topUp', 'topUp', 'cancel'][$bought ? mt_rand(0, 6) : 0];
            $customer = "$prefix-" . ($action === 'buy' ? ++$bought : mt_rand(max(1, $bought - 30), $bought));
            $query = ['action' => $action, 'customer' => $customer, 'seconds' => mt_rand(1, 2)];
            $answer = $this->fpm->tryRequest(__DIR__ . '/request.php', $query) ?? 'killed';
            note([$action, $answer]);
        }
        // Its copies of the test's connections must not say goodbye.
        posix_kill(getmypid(), SIGKILL);
    }

    private function killRequest()
    {
        $workers = eventually($this->fpm->workers(...));
        posix_kill($workers[array_rand($workers)], SIGKILL);
    }

    private function killWorker()
    {
        $worker = $this->workers[$index = array_rand(self::MODES)];
        is_running($worker->pid) || fail('a worker died by itself: ' . $worker->result());
        $worker->signal(SIGKILL);
        $worker->wait();
        $this->workers[$index] = $this->startWorker(self::MODES[$index]);
    }

    private function killServer()
    {
        $this->database->server->kill();
        // For less than a lease, or for more.
        pause(mt_rand(0, 2) ? 0 : 1.2);
        $this->database->server->start();
    }

    private function drain()
    {
        foreach (['end-order', 'bill'] as $task) {
            eventually(fn () => counts($this->scheduler, $task) === [0, 0, 0] || pause(0.2), 90);
        }
        foreach ($this->workers as $worker) {
            $worker->signal(SIGTERM);
            like('*[0]', $worker->result());
        }
    }

    /** It reads only the shop's own tables. */
    private function verdict()
    {
        $db = $this->database->pdo();
        $orders = $db->query('SELECT * FROM orders')->fetchAll(PDO::FETCH_ASSOC);
        $invoices = $db->query('SELECT * FROM invoices ORDER BY month')->fetchAll(PDO::FETCH_GROUP | PDO::FETCH_COLUMN);
        foreach ($orders as $order) {
            $months = $invoices[$order['customer']] ?? [];
            $wrong = match (true) {
                $order['state'] === 'open' => 'stayed open',
                $order['state'] === 'ended' && $order['closed_at'] < $order['ends_at'] => 'ended early',
                $months !== range($order['since'], $order['ends_at'] - 1) => 'was billed for ' . json_encode($months),
                default => null,
            };
            $wrong && fail("on {$this->database->kind} an order $wrong: " . json_encode($order));
        }
        $answers = array_count_values(array_column(notes(), 1));
        same([], array_diff(array_keys($answers), ['done', 'refused', 'failed', 'killed']));
        $states = array_count_values(array_column($orders, 'state'));
        return [
            'requests' => array_sum($answers),
            'orders ended' => $states['ended'] ?? 0,
            'orders cancelled' => $states['cancelled'] ?? 0,
            'top-ups' => count(array_keys(notes(), ['topUp', 'done'])),
            'months billed' => array_sum(array_map('count', $invoices)),
        ];
    }
}
