--TEST--
A chain of a million nested nodes is freed in a small stack
--INI--
memory_limit=-1
fiber.stack_size=256K
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

$links = [
    fn ($next) => new KeyNode(0, $next),
    fn ($next) => new KeyNode(0, [$next]),
    fn ($next) => new Node(0, $next),
    fn ($next) => [$node = new KeyNode(), @$node->{"caf\xe9"} = $next][0],
    fn ($next) => heap_of(new KeyNode(0, $next)),
];
gc_disable();
foreach ($links as $link) {
    $freed = false;
    $chain = new OnDestruct(function () use (&$freed) {
        $freed = true;
    });
    for ($i = 0; $i < many(1_000_000); $i++) {
        $chain = $link($chain);
    }
    (new Fiber(function () use (&$chain) {
        $chain = null;
    }))->start();
    same(true, $freed);
}

// The same as a ring, which it takes the collector to free.
for ($chain = $first = new Node(), $i = 0; $i < many(1_000_000); $i++) {
    $chain = new Node(0, $chain);
}
$weak = WeakReference::create($first->payload = $chain);
unset($first, $chain);
(new Fiber(gc_collect_cycles(...)))->start();
same(null, $weak->get());

echo 'ok';
?>
--EXPECT--
ok
