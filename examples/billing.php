<?php

/**
 * Prepaid orders that end on a date, unless the customer tops up or leaves.
 * The frozen clock plays two years at once; a daemon would end with Timer::loop().
 */

declare(strict_types=1);

use mexti\Timer;

final class Billing
{
    /** @var array<string, int> By customer. */
    private array $timers = [];

    /** Also after a restart: an order that ended while the daemon was down is due at once. */
    public function paidUntil(string $customer, DateTimeImmutable $end): void
    {
        if (isset($this->timers[$customer])) {
            Timer::reset($this->timers[$customer], $end);
        } else {
            $this->timers[$customer] = Timer::at($end, $this->end(...), $customer);
        }
    }

    public function cancel(string $customer): void
    {
        Timer::clear($this->timers[$customer]);
        unset($this->timers[$customer]);
    }

    private function end(string $customer): void
    {
        unset($this->timers[$customer]);
        echo date('Y-m-d', (int) Timer::now()), ": the order of $customer has ended\n";
    }
}

const DAY = 86400;

Timer::freeze(new DateTimeImmutable('2027-01-01'));
$billing = new Billing();
$stored = ['shop' => '2026-12-30', 'blog' => '2027-12-01', 'wiki' => '2027-12-01', 'forum' => '2027-06-01'];
foreach ($stored as $customer => $end) {
    $billing->paidUntil($customer, new DateTimeImmutable($end));
}

Timer::advance(100 * DAY);
$billing->paidUntil('blog', new DateTimeImmutable('2028-12-01'));
$billing->cancel('wiki');
Timer::advance(630 * DAY);
