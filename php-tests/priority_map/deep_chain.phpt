--TEST--
A long chain of nested maps is freed in a small stack
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

ini_set('memory_limit', '-1');
ini_set('fiber.stack_size', '256K');
gc_disable();
$chain = new OnDestruct(function () use (&$freed) {
    $freed = true;
});
for ($i = 0; $i < many(100_000); $i++, $chain = $map) {
    ($map = new PriorityMap())->set(0, 0, $i % 2 ? $chain : [$chain]);
}
$map = null;
(new Fiber(function () use (&$chain) {
    $chain = null;
}))->start();
same(true, $freed);

echo 'ok';
?>
--EXPECT--
ok
