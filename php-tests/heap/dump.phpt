--TEST--
var_dump() and print_r() show the real state
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

class Named extends KeyNode
{
    public $key = 'mine';
}

$heap = heap_of(new Named(2.5, 'v'));
$heap->insert(new KeyNode(3, $heap));
var_dump($heap);
print_r(heap_of(new Node(1)));
collect_globals();
?>
--EXPECTF--
object(mexti\MinHeap)#%d (1) {
  ["nodes":"mexti\MinHeap":private]=>
  array(2) {
    [0]=>
    object(Named)#%d (3) {
      ["key"]=>
      string(4) "mine"
      ["key":"mexti\KeyNode":private]=>
      float(2.5)
      ["value":"mexti\KeyNode":private]=>
      string(1) "v"
    }
    [1]=>
    object(mexti\KeyNode)#%d (2) {
      ["key":"mexti\KeyNode":private]=>
      int(3)
      ["value":"mexti\KeyNode":private]=>
      *RECURSION*
    }
  }
}
mexti\MinHeap Object
(
    [nodes:mexti\MinHeap:private] => Array
        (
            [0] => Node Object
                (
                    [key] => 1
                    [payload] => 
                )

        )

)
