--TEST--
The usual forms of compare() are not called for two numbers, unless a debugger is watching
--FILE--
<?php

require __DIR__ . '/../support/shortcuts.php';

$forms = [
    'return $this->x <=> $b->x;',
    'return $b->x <=> $this->x;',
    'return $this->x - $b->x;',
    'return $this->x > $b->x ? 1 : 0;',
    'return (int) ($this->x >= $b->x);',
    'if ($this->x === $b->x) { return 0; } return $this->x < $b->x ? -1 : 1;',
    'return $this->y <=> $b->y ?: $this->z <=> $b->z ?: $this->x <=> $b->x;',
    '$order = $this->y - $b->y; if ($order !== 0) { return $order; } return $this->x <=> $b->x;',
    'return $this->x <=> $b->x ?: strcmp($this->y, $b->y);',
];
foreach ($forms as $body) {
    $heap = warm_heap($class = class_with($body));
    same([$body, extension_loaded('xdebug')], [$body, is_called($heap, new $class(2), new $class(1))]);
    same([$body, true], [$body, is_called($heap, new $class('2'), new $class('1'))]);
}
same(true, is_called($heap, new $class(1), new $class(1)));

// Working it out must not take long, so there is a limit to how much code is followed.
$class = class_with(str_repeat('if ($this->x < $b->x) { return -1; }', 30) . 'return 1;');
same(true, is_called(warm_heap($class), new $class(2), new $class(1)));
$class = class_with('while ($this->x < $b->x); return 0;');
same(extension_loaded('xdebug'), is_called(warm_heap($class), new $class(2), new $class(1)));

// A heap that is cleared may get nodes of another class.
$heap->clear();
$class = class_with('return $this->x <=> $b->x;');
array_map(fn ($x) => $heap->insert(new $class($x)), range(1, 200));
same(range(1, 200), array_map(fn () => $heap->extract()->x, range(1, 200)));
same(extension_loaded('xdebug'), is_called($heap, new $class(2.5), new $class(1.5)));

echo 'ok';
?>
--EXPECT--
ok
