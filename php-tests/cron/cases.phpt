--TEST--
Day rules, names, nicknames and daylight saving, as in a crontab
--FILE--
<?php

use mexti\{Cron, Timer};

require __DIR__ . '/../support/bootstrap.php';

foreach (array_slice(file(__DIR__ . '/../fixtures/cron.tsv', FILE_IGNORE_NEW_LINES), 1) as $line) {
    [$expression, $zone, $start, $expected] = explode("\t", $line);
    if ($expected === 'never') {
        throws(ValueError::class, '*never occurs*', fn () => new Cron($expression, $zone));
        continue;
    }
    $next = ($cron = new Cron($expression, $zone))->next($start = new DateTime($start));
    same([$expected, $zone], [$next->format('c'), $next->format('e')]);
    same($expected, $cron->previous($next)->format('c'));
    between(0, $start->getTimestamp(), $cron->previous(new DateTime('@' . $next->getTimestamp() - 1))->getTimestamp());

    Timer::freeze($start);
    $fired = [];
    Timer::cron($expression, function ($occurrence) use (&$fired) {
        $fired[] = $occurrence->format('c');
    }, $zone);
    Timer::advance($next->getTimestamp() - $start->getTimestamp());
    same([[$expected], true], [$fired, Timer::clearAll()]);
}

echo 'ok';
?>
--EXPECT--
ok
