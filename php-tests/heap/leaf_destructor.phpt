--TEST--
The destructor of a node in a heap that is garbage runs while the rest of the garbage is whole
--FILE--
<?php

use mexti\{KeyNode, MinHeapNode};

require __DIR__ . '/../support/bootstrap.php';

trait Reads
{
    public function __destruct()
    {
        $GLOBALS['seen'] = $GLOBALS['weak']->get()?->app->config->names;
    }
}

class Keyed extends KeyNode
{
    use Reads;
}

class Heir extends Keyed
{
}

class Compared extends MinHeapNode
{
    use Reads;

    public function compare(MinHeapNode $b): int
    {
        return 0;
    }
}

function build($node)
{
    $config = (object) ['names' => str_repeat('n', 40)];
    $app = $config->app = (object) ['config' => $config, 'heap' => heap_of($node)];
    $GLOBALS['weak'] = WeakReference::create($app->logger = (object) ['app' => $app]);
    gc_collect_cycles();
}

foreach ([Keyed::class, Heir::class, Compared::class] as $class) {
    $seen = 'not destructed';
    build(new $class());
    gc_collect_cycles();
    same([str_repeat('n', 40), null], [$seen, $weak->get()]);
}

echo 'ok';
?>
--EXPECT--
ok
