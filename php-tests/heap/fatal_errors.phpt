--TEST--
After exit() or a fatal error inside an operation, a shutdown function can use the heap
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/endings.php';

$operations = [
    'Node::$hook = $end; $heap->insert(new Node(0));' => '1 2 3 4 5 9',
    'Node::$hook = $end; $heap->extract();' => '1 2 3 4 5 9',
    'Node::$hook = $end; $heap->at(1)->erase();' => '1 2 3 4 5 9',
    'Node::$hook = $end; $heap->at(1)->adjust();' => '1 2 3 4 5 9',
    '$heap->top()->payload = new OnDestruct($end); $heap->top()->erase();' => '2 3 4 5 9',
    '$heap->top()->payload = new OnDestruct($end); $heap->clear();' => '9',
];
foreach (ENDINGS as $ending => $status) {
    foreach ($operations as $operation => $left) {
        like("*<$left>[$status]", Script::run(<<<PHP
            \$heap = heap_of(...Node::all(1, 2, 3, 4, 5));
            \$end = function () { Node::\$hook = null; $ending; };
            register_shutdown_function(function () use (\$heap) {
                \$heap->insert(new Node(9));
                echo '<', implode(' ', drain(\$heap)), '>';
            });
            $operation
            PHP));
    }
}

echo 'ok';
?>
--EXPECT--
ok
