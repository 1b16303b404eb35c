<?php

/** What the shop's requests and workers include. */

require __DIR__ . '/../../../examples/shop/Shop.php';

/** Kills its process now and then between two statements, where a kill from outside would seldom land. */
final class MortalPdo extends PDO
{
    /** The chance at each step is one in so many, or none. */
    public static $odds = 0;

    public function prepare(string $query, array $options = []): PDOStatement|false
    {
        self::mayDie();
        return parent::prepare($query, $options);
    }

    public function commit(): bool
    {
        self::mayDie();
        parent::commit();
        self::mayDie();
        return true;
    }

    private static function mayDie()
    {
        if (self::$odds && random_int(1, self::$odds) === 1) {
            file_put_contents(getenv('DEATHS'), PHP_SAPI . "\n", FILE_APPEND);
            posix_kill(getmypid(), 9);
        }
    }
}

/** Its months last a second. */
function open_shop(mexti\Scheduler $scheduler)
{
    return new Shop($scheduler, new MortalPdo(getenv('DSN')), new DateInterval('PT1S'));
}
