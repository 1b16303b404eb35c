--TEST--
A node that is a key of a WeakMap is collected just as a plain object is
--FILE--
<?php

use mexti\KeyNode;

require __DIR__ . '/../support/bootstrap.php';

$writes = [fn ($map, $key, $value) => $map[$key] = $value, fn ($map, $key, $value) => $map->offsetSet($key, $value)];

/** From PHP 8.3 on, a value that leads back to its key is no longer kept by the map. */
function is_collected($write, $make)
{
    $map = new WeakMap();
    [$key, $value] = $make();
    $write($map, $key, $value);
    gc_collect_cycles();
    [$key, $value] = [null, null];
    gc_collect_cycles();
    return count($map) === 0;
}

foreach ($writes as $write) {
    $plain = is_collected($write, fn () => [$key = new stdClass(), [$key]]);
    same(PHP_VERSION_ID >= 80300, $plain);
    same($plain, is_collected($write, fn () => [$key = new KeyNode(), [$key]]));
    same($plain, is_collected($write, fn () => [$key = new KeyNode(), heap_of($key)]));
}
throws(Error::class, 'Cannot append to WeakMap', function () {
    $map = new WeakMap();
    $map[] = 1;
});

echo 'ok';
?>
--EXPECT--
ok
