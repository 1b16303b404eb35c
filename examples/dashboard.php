<?php

/**
 * A busy little shop, some of whose tasks fail, to try the dashboard on. `make dashboard` runs this:
 *
 *     mexti run examples/dashboard.php --listen 8377
 */

declare(strict_types=1);

use mexti\Command;
use mexti\GiveUp;
use mexti\Run;
use mexti\Scheduler;

function takeMilliseconds(int $least, int $most): void
{
    usleep(random_int($least, $most) * 1000);
}

function charge(Run $run): void
{
    echo "Charging {$run->payload['total']} EUR to the card of {$run->payload['customer']}\n";
    takeMilliseconds(100, 900);
    if ($run->attempt === 1 && random_int(1, 8) === 1) {
        throw new RuntimeException('The payment provider answered 503 Service Unavailable');
    }
}

function callWebhook(Run $run): void
{
    takeMilliseconds(20, 200);
    if ($run->payload['url'] === 'https://old.partner.example/orders') {
        throw new GiveUp("{$run->payload['url']} answered 410 Gone");
    }
}

function takeOrders(Scheduler $shop): void
{
    for ($count = random_int(1, 4); $count > 0; $count--) {
        $id = 'order-' . random_int(10000, 99999);
        $customer = ['Ada', 'Björn', 'Chidi', 'Dolores', 'Emre'][random_int(0, 4)];
        $order = ['customer' => $customer, 'total' => random_int(500, 20000) / 100, 'items' => ['mug', 'tea']];
        $shop->at('charge-card', $id, microtime(true), $order);
        $shop->at('expire-order', $id, time() + random_int(20, 600), $order);
        $partner = $count === 4 ? 'old' : 'api';
        $shop->at('call-webhook', $id, microtime(true), ['url' => "https://$partner.partner.example/orders"]);
        echo "Took $id from $customer\n";
    }
}

$shop = new Scheduler('sqlite:' . sys_get_temp_dir() . '/mexti-dashboard-' . getenv('USER') . '.db', 'shop');
$export = 'for part in $(seq 40); do echo "Exported part $part of 40"; sleep 1; done';
$import = 'echo "Fetching the rates"; echo "rates.example: the certificate has expired" >&2; exit 60';

return $shop
    ->cron('take-orders', '*/4 * * * * *', fn () => takeOrders($shop))
    ->task('charge-card', charge(...), retryDelays: [5, 30], concurrency: 4)
    ->task('call-webhook', callWebhook(...), concurrency: 2)
    ->task('expire-order', fn () => takeMilliseconds(1, 5), fork: false)
    ->cron('export-stock', '* * * * *', new Command($export))
    ->cron('import-rates', '*/20 * * * * *', new Command($import))
    ->cron('send-invoices', '30 2 1 * *', fn () => print "Sent the invoices\n", 'Europe/Berlin');
