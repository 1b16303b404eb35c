<?php

/**
 * A shop that keeps its orders and their deadlines in one PostgreSQL or MySQL database, which DATABASE_URL names.
 *
 *   export DATABASE_URL=pgsql://shop:secret@localhost/shop
 *   php run.php worker                 makes the tables, and then bills and ends orders; stop it with Ctrl-C
 *   php run.php buy blog 30            an order that lasts 30 seconds
 *   php run.php top-up blog 60
 *   php run.php cancel blog
 *
 * So that there is something to see, a month lasts ten seconds.
 */

declare(strict_types=1);

use mexti\JobResult;
use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/Shop.php';

function connect(string $url): PDO
{
    $part = array_map('rawurldecode', parse_url($url) + ['host' => '', 'path' => '', 'user' => '', 'pass' => '']);
    $driver = preg_match('/^(mysql|mariadb)/i', $url) ? 'mysql' : 'pgsql';
    $port = isset($part['port']) ? ";port=$part[port]" : '';
    return new PDO("$driver:host=$part[host]$port;dbname=" . substr($part['path'], 1), $part['user'], $part['pass']);
}

/** @param Closure(): Shop $shop Each run is a process of its own, and so connects for itself. */
function work(Scheduler $scheduler, Closure $shop): string
{
    $scheduler
        ->task('bill', fn (Run $run): bool => $shop()->bill($run))
        ->task('end-order', function (Run $run) use ($shop): void {
            echo $shop()->endOrder($run) ? "The order of $run->id has ended\n" : '';
        })
        ->onFinish(fn (Run $run, JobResult $result): int => print $result->output)
        ->run();
    return 'The worker has stopped';
}

[, $command, $customer, $seconds] = $argv + ['', '', '', ''];
[$url, $seconds] = [trim((string) getenv('DATABASE_URL')), (int) $seconds];
$isOrder = $customer !== '' && $seconds > 0;
$isKnown = ['worker' => true, 'buy' => $isOrder, 'top-up' => $isOrder, 'cancel' => $customer !== ''][$command] ?? false;
if (!$isKnown || $url === '') {
    echo "Usage: DATABASE_URL=URL run.php worker | buy CUSTOMER SECONDS | top-up CUSTOMER SECONDS | cancel CUSTOMER\n";
    exit(2);
}

$scheduler = new Scheduler($url);
$shop = fn (): Shop => new Shop($scheduler, connect($url), new DateInterval('PT10S'));
$command === 'worker' && array_map(connect($url)->exec(...), Shop::TABLES);

echo match ($command) {
    'worker' => work($scheduler, $shop),
    'buy' => $shop()->buy($customer, $seconds) ? "$customer has a new order" : "$customer has had an order already",
    'top-up' => $shop()->topUp($customer, $seconds) ? "The order of $customer lasts longer" : "$customer has no order",
    'cancel' => $shop()->cancel($customer) ? "The order of $customer is cancelled" : "$customer has no order",
}, "\n";
