--TEST--
A heap with its nodes survives serialize()
--FILE--
<?php

use mexti\{KeyNode, MinHeap};

require __DIR__ . '/../support/bootstrap.php';

class Base extends KeyNode
{
    private $secret = 'base';

    public function __construct($key, public readonly int $user)
    {
        parent::__construct($key, "user $user");
        $this->secret = "base $user";
    }
}

class Login extends Base
{
    private $secret = 'login';
    protected $heap;

    public function join($heap)
    {
        ($this->heap = $heap)->insert($this);
    }
}

class Logins extends MinHeap
{
    public string $name = 'unset';
}

$heap = new Logins();
$heap->name = 'web';
$logins = array_map(fn ($user) => new Login($user % 2, $user), range(0, 9));
array_map(fn ($login) => $login->join($heap), $logins);
$logins[0]->setKey(0);
$users = fn ($heap) => array_map(fn () => $heap->extract()->user, $logins);

$copy = unserialize(serialize($heap));
same([print_r($heap, true), $copy], [print_r($copy, true), $copy->top()->getHeap()]);
same([2, 4, 6, 8, 0, 1, 3, 5, 7, 9], $users($copy));
// From a node, the heap is restored before that node is.
same([2, 4, 6, 8, 0, 1, 3, 5, 7, 9], $users(unserialize(serialize($logins[3]))->getHeap()));

foreach ([new KeyNode(1.5, [1]), new Node(2)] as $node) {
    $holder = heap_of($node);
    same([true, false], [($copy = unserialize(serialize($node))) == $node, $copy->inHeap()]);
}

class Late extends Node
{
    public function __serialize()
    {
        return [$this->key, $this->payload];
    }

    public function __unserialize($data)
    {
        [$this->key, $this->payload] = $data;
    }
}

$heap = heap_of(...$nodes = Late::all(3, 1, 2));
$nodes[0]->payload = $heap;
same([1, 2, 3], drain(unserialize(serialize($nodes[0]))->payload));

collect_globals();
echo 'ok';
?>
--EXPECT--
ok
