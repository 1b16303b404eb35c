--TEST--
A map agrees with a sorted array
--FILE--
<?php

use mexti\PriorityMap;

require __DIR__ . '/../support/bootstrap.php';

mt_srand(5);
foreach ([1, -1] as $sign) {
    // By id, in the order of the last set() or move(), which a stable sort keeps for ties.
    [$map, $priorities, $values] = [new PriorityMap($sign < 0), [], []];
    for ($step = 0; $step < many(40_000); $step++) {
        // The size swings between none and several hundred, which is enough for it to shrink.
        $choice = mt_rand(0, intdiv($step, 2500) % 2 ? 5 : 19);
        $id = mt_rand(0, 1) ? mt_rand(-50, 450) : 'id' . mt_rand(0, 500);
        $priority = mt_rand(0, 1) ? mt_rand(0, 99) : mt_rand(0, 199) / 2.0;
        $known = isset($priorities[$id]);
        if ($choice < 2) {
            asort($priorities);
            $due = array_slice(array_filter($priorities, fn ($at) => $at <= $priority), 0, 3, true);
            $due = $choice ? $due : array_slice($priorities, 0, 1, true);
            $left = $choice ? $map->extractUntil($sign * $priority, 3) : [$map->extract($value) ?? 'none' => $value];
            same(array_replace($due, array_intersect_key($values, $due)), array_filter($left, 'is_array'));
            $priorities = array_diff_key($priorities, $due);
        } elseif ($choice === 2) {
            same($known, $map->remove($id));
            unset($priorities[$id]);
        } elseif ($choice === 3) {
            same($known, $map->setValue($id, $values[$id] = [$step]));
        } else {
            $choice === 4 ? same($known, $map->move($id, $sign * $priority)) : $map->set($id, $sign * $priority, $values[$id] = [$step]);
            unset($priorities[$id]);
            ($known || $choice > 4) && $priorities[$id] = $priority;
        }
        same(count($priorities), count($map));
        $expected = isset($priorities[$id]) ? [$sign * $priorities[$id], $values[$id]] : [null, null];
        $step % 2 && same($expected, [$map->priority($id), $map->get($id)]);
    }
    asort($priorities);
    same(array_keys($priorities), array_keys(iterator_to_array($map)));
}

echo 'ok';
?>
--EXPECT--
ok
