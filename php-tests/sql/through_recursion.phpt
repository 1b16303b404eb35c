--TEST--
A subclass of PDO that calls the Scheduler without end gets an Error, and nothing is changed
--FILE--
<?php

use mexti\Cron;
use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

final class HookedPdo extends PDO
{
    public array $hooks = [];

    public function __construct(private PDO $inner)
    {
    }

    public function getAttribute(int $attribute): mixed
    {
        return $this->hooked('getAttribute')->getAttribute($attribute);
    }

    public function inTransaction(): bool
    {
        return $this->hooked('inTransaction')->inTransaction();
    }

    public function exec(string $statement): int|false
    {
        return $this->hooked('exec')->exec($statement);
    }

    public function prepare(string $query, array $options = []): PDOStatement|false
    {
        return $this->hooked('prepare')->prepare($query, $options);
    }

    private function hooked(string $method): PDO
    {
        isset($this->hooks[$method]) && $this->hooks[$method]();
        return $this->inner;
    }
}

on_each_database(function (Database $database, Scheduler $own) {
    $through = $own->through($db = new HookedPdo($pdo = $database->pdo()));
    $calls = [
        fn () => $through->at('end', 1, 100),
        fn () => $through->repeat('end', 1, new Cron('@daily')),
        fn () => $through->dueAt(...)('end', 1),
        fn () => $own->through($db)->push('end'),
    ];
    foreach ([['getAttribute'], ['inTransaction'], ['prepare'], ['prepare', 'exec']] as $methods) {
        foreach ($calls as $call) {
            $db->hooks = array_fill_keys($methods, $call);
            throws(Error::class, "The PDO's methods call the Scheduler that is using them, over 4 calls deep", $call);
            same([[], false], [[...$own->entries('end')], $pdo->inTransaction()]);
        }
    }

    // Fibers that are parked in a call do not count.
    $db->hooks = ['inTransaction' => Fiber::suspend(...)];
    $fibers = array_map(fn ($id) => new Fiber(fn () => $through->at('end', $id, 100)), range(1, 10));
    array_map(fn ($fiber) => $fiber->start(), $fibers);
    $db->hooks = [];
    array_map(fn ($fiber) => $fiber->resume(), $fibers);
    same(10, count([...$own->entries('end')]));
});
echo "ok\n";
?>
--EXPECT--
ok
