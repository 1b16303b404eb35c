--TEST--
A compare() that is resumed after a fatal error does not act on a stale plan
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$heap = heap_of(...Node::all(1, 2, 3, 4, 5));
Node::$hook = fn () => [Node::$hook = null, Fiber::suspend()];
($fiber = new Fiber($heap->extract(...)))->start();

register_shutdown_function(function () use ($heap, $fiber) {
    same([1, 2, 3, 4, 5], drain($heap));
    throws(Error::class, 'The heap was changed while compare() was running on its nodes', $fiber->resume(...));
    echo 'ok';
});
@trigger_error('the end', E_USER_ERROR);
?>
--EXPECTF--
Fatal error: the end in %s
ok
