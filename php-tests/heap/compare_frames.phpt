--TEST--
compare() is called as PHP would call it, whatever its signature and however deep the stack
--FILE--
<?php

use mexti\MinHeapNode;

require __DIR__ . '/../support/bootstrap.php';

class Introspective extends Node
{
    public function compare(MinHeapNode $b): int
    {
        [$own, $caller] = debug_backtrace();
        same([$this, 'compare', [$b]], [$own['object'], $own['function'], $own['args']]);
        same('mexti\MinHeap', $caller['class']);
        same([[$b], self::class], [func_get_args(), static::class]);
        extract(['order' => $this->key - $b->key, 'b' => null]);
        return $order;
    }
}

class Variadic extends Node
{
    public function compare(...$others): int
    {
        return count($others) === 1 ? $this->key - $others[0]->key : fail('not one argument');
    }
}

class WithDefault extends Node
{
    public function compare(MinHeapNode $b, $sign = 1): int
    {
        return $sign * ($this->key - $b->key);
    }
}

foreach ([Introspective::class, Variadic::class, WithDefault::class] as $class) {
    same(range(1, 5), drain(heap_of(...$class::all(4, 2, 5, 1, 3))));
}

// PHP's stack is made of pages. At some depths this frame no longer fits in the present one.
$variables = implode(' = ', array_map(fn ($i) => "\$v$i", range(1, 300)));
eval("class Wide extends Node {
    public function compare(mexti\MinHeapNode \$b): int
    {
        $variables = [\$b];
        return \$this->key - \$v1[0]->key;
    }
}");

function descend($depth)
{
    same([1, 2], drain(heap_of(...Wide::all(2, 1))));
    return $depth ? descend($depth - 1) + 1 : 0;
}

same(3000, descend(3000));
(new Fiber(fn () => same(300, descend(300))))->start();

echo 'ok';
?>
--EXPECT--
ok
