--TEST--
A chain is freed in a small stack though each link switches to a fiber that parks in a free
--INI--
fiber.stack_size=256K
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

/** Unlike a destructor, closing a stream may switch fibers on every PHP. */
class OnClose
{
    public $context;

    public static function does($action)
    {
        return fopen('on-close://', 'r', false, stream_context_create(['on' => ['close' => $action]]));
    }

    public function stream_open()
    {
        return true;
    }

    public function stream_close()
    {
        stream_context_get_options($this->context)['on']['close']();
    }
}

stream_wrapper_register('on-close', OnClose::class);
$running = true;
$other = new Fiber(function () use (&$running) {
    while ($running) {
        new KeyNode(0, OnClose::does(fn () => Fiber::suspend()));
    }
});
$other->start();

$resume = fn () => $other->resume();
for ($chain = null, $i = 0; $i < many(20_000); $i++) {
    $chain = new Node(OnClose::does($resume), $chain);
}
(new Fiber(function () use (&$chain) {
    $chain = null;
}))->start();

new KeyNode(0, new OnDestruct(function () use (&$running) {
    $running = false;
}));
$other->resume();
same(true, $other->isTerminated());

echo 'ok';
?>
--EXPECT--
ok
