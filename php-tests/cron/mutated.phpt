--TEST--
A mutated expression is refused, or works
--FILE--
<?php

use mexti\Cron;

require __DIR__ . '/../support/bootstrap.php';

mt_srand(5);
$seeds = ['*/15 9-17 * * mon-fri', '0 0 L 2 *', '0 10 ? jan,jul 5#3', '30 0 0 15W * *', '@daily', '0 0 LW * 5L', '0 22-2/2 L-2 nov-february *'];
$pieces = [...str_split('0123456789*/-,#LW?@+ '), '', "\0", "\xff", 'ß', '65536', '99999999999999999999', 'sun', 'dec'];
$accepted = 0;
for ($i = 0; $i < many(20000); $i++) {
    for ($text = $seeds[$i % 7], $edits = mt_rand(1, 3); $edits--;) {
        $text = substr_replace($text, $pieces[array_rand($pieces)], mt_rand(0, strlen($text)), mt_rand(0, 2));
    }
    try {
        $cron = new Cron($text, 'Europe/Berlin');
    } catch (ValueError) {
        continue;
    }
    $next = $cron->next($from = new DateTime('2027-03-28 00:59:59 UTC'));
    $next > $from && $cron->previous($next) == $next || fail($text);
    $accepted++;
}
between(UNDER_VALGRIND ? 1 : 500, INF, $accepted);

echo 'ok';
?>
--EXPECT--
ok
