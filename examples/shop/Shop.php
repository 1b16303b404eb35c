<?php

declare(strict_types=1);

use mexti\CatchUp;
use mexti\Run;
use mexti\Scheduler;

/**
 * Orders that are billed each month and end on time. An order and its deadlines are written in one transaction, so no
 * crash can leave one without the other. Times are Unix timestamps.
 */
final class Shop
{
    public const TABLES = [
        'CREATE TABLE IF NOT EXISTS orders (
            customer VARCHAR(100) PRIMARY KEY, since BIGINT NOT NULL, ends_at BIGINT NOT NULL,
            state VARCHAR(10) NOT NULL, closed_at BIGINT
        )',
        'CREATE TABLE IF NOT EXISTS invoices (customer VARCHAR(100) NOT NULL, month BIGINT NOT NULL)',
    ];

    private readonly Scheduler $scheduler;

    public function __construct(
        Scheduler $scheduler,
        private readonly PDO $db,
        private readonly DateInterval $month = new DateInterval('P1M'),
    ) {
        $this->scheduler = $scheduler->through($db);
    }

    /** False if the customer has had an order. */
    public function buy(string $customer, int $seconds): bool
    {
        return $this->transaction(function () use ($customer, $seconds): bool {
            if ($this->query('SELECT 1 FROM orders WHERE customer = ?', $customer)->fetch()) {
                return false;
            }
            $now = time();
            $this->query("INSERT INTO orders VALUES (?, ?, ?, 'open', NULL)", $customer, $now, $now + $seconds);
            $this->scheduler->at('end-order', $customer, $now + $seconds);
            $this->scheduler->repeat('bill', $customer, $this->month, $now, catchUp: CatchUp::All);
            return true;
        });
    }

    /** False if the order has run out. */
    public function topUp(string $customer, int $seconds): bool
    {
        return $this->changeOpenOrder($customer, function (int $end) use ($customer, $seconds): void {
            $this->query('UPDATE orders SET ends_at = ? WHERE customer = ?', $end + $seconds, $customer);
            $this->scheduler->at('end-order', $customer, $end + $seconds);
        });
    }

    /** A month that has begun is still billed. */
    public function cancel(string $customer): bool
    {
        return $this->changeOpenOrder($customer, function () use ($customer): void {
            $sql = "UPDATE orders SET state = 'cancelled', closed_at = ?, ends_at = ? WHERE customer = ?";
            $this->query($sql, $now = time(), $now + 1, $customer);
            $this->scheduler->cancel('end-order', $customer);
        });
    }

    /** If a top-up has come in meanwhile, complete() is false, and the order stays open. */
    public function endOrder(Run $run): bool
    {
        return $this->transaction(function () use ($run): bool {
            $this->query("UPDATE orders SET state = 'ended', closed_at = ? WHERE customer = ?", time(), "$run->id");
            return $this->scheduler->complete($run);
        });
    }

    /** The series ends itself, so that the months before the order's end are billed however late a worker is. */
    public function bill(Run $run): bool
    {
        return $this->transaction(function () use ($run): bool {
            [$customer, $month] = ["$run->id", $run->due->getTimestamp()];
            $end = $this->lockOrder($customer)['ends_at'];
            if (!$this->scheduler->complete($run)) {
                return false;
            }
            $month < $end
                ? $this->query('INSERT INTO invoices VALUES (?, ?)', $customer, $month)
                : $this->scheduler->cancel('bill', $customer);
            return true;
        });
    }

    /** @param Closure(int): void $change It gets the time at which the order ends. */
    private function changeOpenOrder(string $customer, Closure $change): bool
    {
        return $this->transaction(function () use ($customer, $change): bool {
            $order = $this->lockOrder($customer);
            $isOpen = $order && $order['state'] === 'open' && time() < $order['ends_at'];
            $isOpen && $change($order['ends_at']);
            return $isOpen;
        });
    }

    /** @return array{state: string, ends_at: int}|false */
    private function lockOrder(string $customer): array|false
    {
        return $this->query('SELECT state, ends_at FROM orders WHERE customer = ? FOR UPDATE', $customer)->fetch();
    }

    /** @param Closure(): bool $work It says whether to commit. */
    private function transaction(Closure $work): bool
    {
        $this->db->beginTransaction();
        try {
            return $work() && $this->db->commit();
        } finally {
            $this->db->inTransaction() && $this->db->rollBack();
        }
    }

    private function query(string $sql, int|string ...$values): PDOStatement
    {
        ($statement = $this->db->prepare($sql))->execute($values);
        return $statement;
    }
}
