--TEST--
A Deadline ends a compare() that never returns
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

like('*Fatal error*[255]', Script::start(<<<'PHP'
    Deadline::set(0.05);
    Node::$hook = function () {
        while (true);
    };
    heap_of(...Node::all(1, 2));
    PHP)->result());

echo 'ok';
?>
--EXPECT--
ok
