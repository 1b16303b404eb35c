--TEST--
A private property that a subclass declares again keeps its type
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

class Base extends KeyNode
{
    private int $count = 1;

    public function append()
    {
        $this->count .= 'abc';
    }

    public function &reference()
    {
        return $this->count;
    }
}

class Middle extends Base
{
    private int $count = 2;
}

class Last extends Middle
{
}

$node = new Last();
throws(TypeError::class, 'Cannot assign string to property Base::$count of type int', $node->append(...));
throws(TypeError::class, 'Cannot assign array to reference held by property Base::$count*', function () use ($node) {
    $count = &$node->reference();
    $count = [];
});

class WithStatic extends KeyNode
{
    private static $count;

    public function append()
    {
        $this->count .= 'abc';
    }

    public function &reference()
    {
        return $this->count;
    }
}

class WithInstance extends WithStatic
{
    public int $count = 1;
}

$node = new WithInstance();
throws(TypeError::class, 'Cannot assign string to property WithInstance::$count of type int', $node->append(...));
throws(TypeError::class, 'Cannot assign array to reference held by property WithInstance::*', function () use ($node) {
    $count = &$node->reference();
    $count = [];
});

echo 'ok';
?>
--EXPECT--
ok
