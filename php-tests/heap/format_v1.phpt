--TEST--
What format version 1 stored is read whole, and is what is written
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

class Order extends KeyNode
{
    public $note;
}

$stored = base64_decode(file_get_contents(__DIR__ . '/../fixtures/heaps-v1.base64'));
[$keyed, $compared, $node] = $all = unserialize($stored);
same($stored, serialize($all));
same([1.5, ['alone']], [$node->getKey(), $node->getValue()]);
same([1, 2, 3], drain($compared));
$orders = array_map(fn () => $keyed->extract(), range(1, count($keyed)));
same(['first', 'second', 'third'], array_map(fn ($order) => $order->getValue(), $orders));
same([[7, 7, PHP_INT_MAX], 'paid'], [array_map(fn ($order) => $order->getKey(), $orders), $orders[1]->note]);

echo 'ok';
?>
--EXPECT--
ok
