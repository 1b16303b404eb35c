--TEST--
A line's name comes from its text alone, and identical lines are numbered
--FILE--
<?php

require __DIR__ . '/command.php';

// Stores have these names, so they must never change.
$lines = [
    'php-invoices-91dc17' => '30 2 * * * php /srv/shop/invoices.php',
    'php-artisan-schedule-c7439a' => '* * * * * cd /srv && php artisan schedule:run >> /dev/null 2>&1',
    'run-parts-cron-hourly-d73097' => '17 * * * * cd / && run-parts --report /etc/cron.hourly',
    'sessionclean-c1677f' => '9 * * * * if [ -d /tmp ]; then /usr/lib/sessionclean; fi || true',
    'line-a904f9' => '@daily :',
];
same(array_keys($lines), task_names(implode("\n", $lines)));
same(array_keys($lines), array_reverse(task_names("A=b\nCRON_TZ=Asia/Tokyo\n" . implode("\n\n", array_reverse($lines)))));
same(['line-a904f9', 'line-a904f9-2', 'line-a904f9-3'], task_names("@daily :\n@DAILY\t:\n@daily :"));
same(task_names('@daily root true'), task_names('@daily root true', '--system'));

same(['given'], task_names("# mexti: name=given\n\n# Once a day.\nA=b\n@daily :"));
same(['line-a904f9'], task_names("# mexti: name=off\n#0 5 * * * true\n@daily :"));

echo 'ok';
?>
--EXPECT--
ok
