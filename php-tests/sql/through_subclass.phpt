--TEST--
A subclass of PDO may connect late, call back in, throw, park its fiber or exit
--FILE--
<?php

use mexti\Cron;
use mexti\Scheduler;

require __DIR__ . '/../support/sql.php';

$class = <<<'PHP'
    /** It never calls its parent's constructor. */
    final class LazyPdo extends PDO
    {
        public $hook;
        public $scheduler;
        public $inner;

        public function __construct(private $connect) {}
        public function getAttribute(int $attribute): mixed { return $this->inner()->getAttribute($attribute); }
        public function inTransaction(): bool { return $this->inner()->inTransaction(); }
        public function exec(string $statement): int|false { return $this->inner()->exec($statement); }

        public function prepare(string $query, array $options = []): PDOStatement|false
        {
            [$hook, $this->hook] = [$this->hook, null];
            $hook && $hook();
            return $this->inner()->prepare($query, $options);
        }

        private function inner() { return $this->inner ??= ($this->connect)(); }
    }
    PHP;
eval($class);

on_each_database(function (Database $database, Scheduler $own) use ($class) {
    $through = $own->through($db = new LazyPdo($database->pdo(...)));
    $db->hook = fn () => $through->at('end', 'inner', 200);
    $through->repeat('end', 'outer', new Cron('@daily'));
    same([200, true, false], [due($own, 'inner'), due($own, 'outer') > 0, $db->inTransaction()]);

    $db->hook = fn () => throw new LogicException('its own');
    throws(LogicException::class, 'its own', fn () => $through->repeat('end', 'thrown', new Cron('@daily')));
    same([null, false], [due($own, 'thrown'), $db->inTransaction()]);

    // One that the dashboard has swallowed is not thrown for a later error.
    $db->hook = fn () => throw new LogicException();
    (new mexti\Dashboard($through))->respond('GET', '/');
    same(null, $db->hook);
    $unrelated = new Scheduler('sqlite:' . scratch('none/tasks.db'));
    same(null, throws(mexti\StoreException::class, '*', fn () => $unrelated->at('end', 1, 0))->getPrevious());

    $db->hook = Fiber::suspend(...);
    ($fiber = new Fiber(fn () => $through->at('end', 'parked', 300)))->start();
    $own->through($database->pdo())->at('end', 'meanwhile', 300);
    $fiber->resume();
    same([300, 300], [due($own, 'parked'), due($own, 'meanwhile')]);

    // The fiber goes while it is parked.
    $db->hook = Fiber::suspend(...);
    (new Fiber(fn () => $through->at('end', 'dropped', 300)))->start();
    same(null, due($own, 'dropped'));

    $db->scheduler = $through;
    $weak = WeakReference::create($db);
    unset($db, $through, $fiber);
    gc_collect_cycles();
    same(null, $weak->get());

    foreach (['exit(7)' => 'shut down[7]', 'str_repeat("x", 1 << 30)' => '*Allowed memory*shut down[255]'] as $end => $output) {
        like($output, process($database->url, with_pdo($database) . $class . '
            $through = $scheduler->through($db = new LazyPdo($connect));
            register_shutdown_function(fn () => [$through->dueAt("end", 1), print "shut down"]);
            $db->hook = fn () => ' . $end . ';
            try { $through->at("end", "ended", 0); } catch (Throwable) { echo "caught"; }', ini: ['memory_limit=64M'])->result());
        same(null, due($own, 'ended'));
    }
});
echo "ok\n";
?>
--EXPECT--
ok
