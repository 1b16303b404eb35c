--TEST--
check gives the next three times of each line in its zone, and needs no store
--FILE--
<?php

require __DIR__ . '/command.php';

$times = function ($time, $zone, $years) {
    $show = fn ($year) => (new DateTime("$year-$time", new DateTimeZone($zone)))->format('D Y-m-d H:i:s e');
    return '  ' . implode("\n  ", array_map($show, $years));
};
$file = put('app.cron', <<<'END'
    # mexti: name=system timeout=10m retry=1.5,60 catch-up=all
    @yearly true
    CRON_TZ=America/New_York
    # mexti: name=east
    0 0 1 Jan * true
    # mexti: name=start
    @reboot true
    END);
$next = fn ($zone) => $times('01-01', $zone, range($first = (new DateTime('now', new DateTimeZone($zone)))->format('Y') + 1, $first + 2));
putenv('TZ=:/usr/share/zoneinfo/Asia/Tokyo');
putenv('MEXTI_STORE=no store at all');
same(<<<END
    system
      line 2: @yearly true
      times out after 600 s; retries after 1.5, 60 s; catches up with all missed times
    {$next('Asia/Tokyo')}

    east
      line 5: 0 0 1 Jan * true
    {$next('America/New_York')}

    start
      line 7: @reboot true
      once on each host, when the daemon starts

    3 tasks, 0 warnings, 0 errors
    [0]
    END, mexti('check', $file));

$app = app('$s->cron("year", "@yearly", "time", "UTC")->task("order", "time", [])->cron("odd", "0 */90 * * * *", "time")');
like("year\n*{$next('UTC')}\n\norder\n  for each entry*odd: warning: */90 in the minute*3 tasks, 1 warning, 0 errors\n[0]", mexti('check', $app));
same([false, false], [file_exists(scratch('state')), file_exists(scratch('app.db'))]);

putenv('TZ=GMT+8');
like('error: "GMT+8" is east of Greenwich to PHP and west to the system*', notes('@daily true')[1]);

echo 'ok';
?>
--EXPECT--
ok
