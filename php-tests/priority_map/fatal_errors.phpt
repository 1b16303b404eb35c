--TEST--
After exit() or a fatal error inside an operation, a shutdown function can use the map
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/endings.php';

$operations = ['set(1, 5)' => '2 1 9', 'setValue(1, 0)' => '1 2 9', 'remove(1)' => '2 9', 'extract()' => '2 9', 'clear()' => '9'];
foreach (ENDINGS as $ending => $status) {
    foreach ($operations as $operation => $left) {
        like("*<$left>[$status]", Script::run(<<<PHP
            \$map = new mexti\PriorityMap();
            \$map->set(1, 1, new OnDestruct(function () { $ending; }));
            \$map->set(2, 2);
            register_shutdown_function(function () use (\$map) {
                \$map->set(9, 9);
                echo '<', implode(' ', array_keys(\$map->extractUntil(INF))), '>';
            });
            \$map->$operation;
            PHP));
    }
}

echo 'ok';
?>
--EXPECT--
ok
