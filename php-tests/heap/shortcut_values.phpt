--TEST--
Skipping the call changes no result, warning or exception, whatever the code and the values
--FILE--
<?php

require __DIR__ . '/../support/shortcuts.php';

function pick(...$choices)
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

function expression($depth)
{
    $name = pick('x', 'x', 'y', 'z');
    $operator = pick('<=>', '<=>', '-', '-', '<', '<=', '>', '>=', '==', '===', '!=', '!==');
    $inner = fn () => expression($depth - 1);
    return '(' . match (mt_rand(0, $depth ? 11 : 5)) {
        0, 1 => "\$this->$name $operator \$b->$name",
        2 => "\$b->$name $operator \$this->$name",
        3 => pick('$this->x', '$b->x', '$local') . " $operator " . pick('$this->x', '$this->y', '$b->y', '0'),
        4 => pick('0', '1', '-1', '$local', '$local', '$unset', 'true', '$this->x', '$b'),
        5 => "(int) (\$this->$name $operator \$b->$name)",
        6, 7 => "{$inner()} ? {$inner()} : {$inner()}",
        8 => "{$inner()} ?: {$inner()}",
        9 => "{$inner()} $operator " . pick('0', '0', '1'),
        10 => "{$inner()} $operator {$inner()}",
        11 => pick('(int) ', '(bool) ', '-', '!') . $inner(),
    } . ')';
}

function statement()
{
    return match (mt_rand(0, 9)) {
        0, 1, 2 => 'if ' . expression(1) . ' { return ' . expression(1) . '; }',
        3 => 'if ' . expression(0) . ' { $local = ' . expression(0) . '; } else { $local = 1; }',
        4 => 'for ($i = 1; $i; $i = 0) { $local = ' . expression(0) . '; }',
        5 => 'try { return ' . expression(0) . '; } finally { $local = 0; }',
        6 => '$b = ' . pick('$this', '$b', '0') . ';',
        default => '',
    };
}

$numbers = [[0, 1], [0, 1], [-1, 0, 5], [0.5, 1.5], [PHP_INT_MIN, -1, 0, 1, PHP_INT_MAX], [-INF, -0.0, 0.0, 2.0, INF]];
$others = [[NAN, 1.0], [1, 1.0, 2 ** 53 + 1, 2.0 ** 53], [1, '1', 'a', null, true, []]];

mt_srand(7);
for ($shortcuts = $round = 0; $round < many(1500); $round++) {
    $body = '$local = ' . expression(0) . '; ' . statement() . ' return ' . expression(mt_rand(0, 2)) . ';';
    $heap = warm_heap($class = class_with($body, strict: mt_rand(0, 1)));
    for ($pair = 0; $pair < 60; $pair++) {
        $kinds = array_map(fn () => pick(...$numbers, ...$numbers, ...$others), range(1, 3));
        [$a, $b] = array_map(fn () => new $class(...array_map(fn ($kind) => pick(...$kind), $kinds)), [1, 2]);
        agrees_with_call($heap, $a, $b, $body);
    }
    $shortcuts += outcome(fn () => is_called($heap, new $class(), new $class(1))) === [false];
}
// Or else the above would show little.
UNDER_VALGRIND || extension_loaded('xdebug') || between(150, 1500, $shortcuts);

echo 'ok';
?>
--EXPECT--
ok
