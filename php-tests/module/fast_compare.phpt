--TEST--
mexti.fast_compare turns the shortcut off, and php --ri says whether it is active
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$info = fn (...$options) => (new Script([PHP_BINARY, ...$options, '--ri', 'mexti']))->result();
$default = extension_loaded('xdebug') ? 'inactive: a profiler or debugger is watching calls' : 'active';
like("*\nFast compare() => $default\n*", $info());
like("*\nFast compare() => inactive: mexti.fast_compare is off\n*", $info('-dmexti.fast_compare=Off'));

$support = var_export(__DIR__ . '/../support/shortcuts.php', true);
file_put_contents($file = scratch('called.php'), "<?php require $support;" . <<<'PHP'
    $heap = warm_heap($class = class_with('return $this->x <=> $b->x;'));
    echo json_encode([is_called($heap, new $class(2), new $class(1)), drain(heap_of(...Node::all(3, 1, 2)))]);
    PHP);
same('[true,[1,2,3]][0]', (new Script([PHP_BINARY, '-dmexti.fast_compare=0', $file]))->result());

echo 'ok';
?>
--EXPECT--
ok
