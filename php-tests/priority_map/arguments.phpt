--TEST--
Wrong types and values get PHP's usual errors, and change nothing
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

$map = new PriorityMap();
$map->set('a', 1, 'value');
$before = serialize($map);

$id = 'mexti\PriorityMap::*(): Argument #1 ($id) must be of type string|int, array given';
foreach (['set' => [1], 'move' => [1], 'setValue' => [1], 'get' => [], 'priority' => [], 'has' => [], 'remove' => []] as $method => $rest) {
    throws(TypeError::class, $id, fn () => $map->$method([], ...$rest));
}
foreach (['set', 'move'] as $method) {
    throws(ValueError::class, '*Argument #2 ($priority) must not be NAN', fn () => $map->$method('a', NAN));
    throws(TypeError::class, '*Argument #2 ($priority) must be of type int|float, string given', fn () => $map->$method('a', 'x'));
    throws(ArgumentCountError::class, '*1 given', fn () => $map->$method('a'));
}
throws(ValueError::class, '*Argument #1 ($priority) must not be NAN', fn () => $map->extractUntil(NAN));
throws(ValueError::class, '*Argument #2 ($limit) must be greater than or equal to 0', fn () => $map->extractUntil(9, -1));
throws(TypeError::class, '*string|int, float given', fn () => eval('declare(strict_types=1); $GLOBALS["map"]->remove(1.0);'));
throws(Error::class, 'Cannot change the order of a PriorityMap that has entries', fn () => $map->__construct(true));
throws(Error::class, 'Cannot create dynamic property*', fn () => $map->other = 1);
same($before, serialize($map));

// Without strict_types, arguments are coerced as for any function of PHP's.
$map->set(2.0, '2.5');
$map->set(new class {
    public function __toString()
    {
        $GLOBALS['map']->remove('a');
        return '3';
    }
}, true);
same([1, 2.5, [3 => null, 2 => null]], [$map->priority(3), $map->priority(2), $map->extractUntil('9', '2')]);

echo 'ok';
?>
--EXPECT--
ok
