--TEST--
atMany() gets from an iterator what foreach does, and stops at its exception
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$iterator = fn (string $failing = '') => new class ($failing) implements Iterator {
    private array $times = ['a' => 100, 'b' => 200];

    public function __construct(private string $failing)
    {
    }

    #[ReturnTypeWillChange]
    public function valid()
    {
        return $this->step('valid', current($this->times));
    }

    public function current(): mixed
    {
        return $this->step('current', current($this->times));
    }

    public function key(): mixed
    {
        return $this->step('key', key($this->times));
    }

    public function next(): void
    {
        $this->step('next', next($this->times));
    }

    public function rewind(): void
    {
        $this->step('rewind', reset($this->times));
    }

    private function step(string $name, mixed $result): mixed
    {
        return $name === $this->failing ? throw new DomainException($name) : $result;
    }
};

$scheduler = new Scheduler('sqlite::memory:');
foreach (['rewind', 'valid', 'current', 'key', 'next'] as $step) {
    throws(DomainException::class, $step, fn () => $scheduler->atMany('many', $iterator($step)));
}
throws(DomainException::class, 'none', fn () => $scheduler->atMany('many', new class implements IteratorAggregate {
    public function getIterator(): Iterator
    {
        throw new DomainException('none');
    }
}));
same([], $scheduler->status());

$scheduler->atMany('many', $iterator());
$scheduler->atMany('many', new DatePeriod(new DateTime('@300'), new DateInterval('PT1M'), 1));
same([100, 200, 300, 360], array_map(fn ($id) => $scheduler->dueAt('many', $id)?->getTimestamp(), ['a', 'b', 0, 1]));

echo 'ok';
?>
--EXPECT--
ok
