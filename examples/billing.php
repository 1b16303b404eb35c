<?php

/**
 * A shop whose prepaid orders end on time, whichever processes are restarted meanwhile.
 *
 *   php billing.php worker                 ends orders as they run out; stop it with Ctrl-C
 *   php billing.php buy blog 30            an order that lasts 30 seconds
 *   php billing.php top-up blog 60
 *   php billing.php cancel blog
 *
 * BILLING_STORE may name another store, such as a Redis URL.
 */

declare(strict_types=1);

use mexti\Run;
use mexti\Scheduler;

final class Shop
{
    public function __construct(private readonly Scheduler $scheduler)
    {
    }

    public function buy(string $customer, float $seconds): string
    {
        $this->scheduler->at('end-order', $customer, microtime(true) + $seconds, ['plan' => 'gold']);
        return "The order of $customer ends in $seconds seconds";
    }

    public function topUp(string $customer, float $seconds): string
    {
        $end = $this->scheduler->dueAt('end-order', $customer);
        // The order may end between these two calls, and then there is nothing to move.
        return $end && $this->scheduler->move('end-order', $customer, (float) $end->format('U.u') + $seconds)
            ? "The order of $customer lasts $seconds seconds longer"
            : "$customer has no order";
    }

    public function cancel(string $customer): string
    {
        return $this->scheduler->cancel('end-order', $customer)
            ? "The order of $customer is cancelled"
            : "$customer has no order";
    }

    public function work(): string
    {
        echo "The worker is running\n";
        $this->scheduler->task('end-order', $this->endOrder(...), fork: false)->run();
        return 'The worker has stopped';
    }

    /** It may run twice for one order, or just after a top-up. The manual shows what a real shop checks. */
    private function endOrder(Run $run): void
    {
        echo "The {$run->payload['plan']} order of $run->id has ended\n";
    }
}

$shop = new Shop(new Scheduler(getenv('BILLING_STORE') ?: 'sqlite:' . sys_get_temp_dir() . '/billing.db'));
[, $command, $customer, $seconds] = $argv + ['', '', '', ''];
$isOrder = $customer !== '' && is_numeric($seconds) && $seconds > 0;

$answer = match (true) {
    $command === 'worker' => $shop->work(),
    $command === 'buy' && $isOrder => $shop->buy($customer, (float) $seconds),
    $command === 'top-up' && $isOrder => $shop->topUp($customer, (float) $seconds),
    $command === 'cancel' && $customer !== '' => $shop->cancel($customer),
    default => null,
};
echo $answer ?? 'Usage: billing.php worker | buy CUSTOMER SECONDS | top-up CUSTOMER SECONDS | cancel CUSTOMER', "\n";
exit($answer === null ? 2 : 0);
