--TEST--
A crontab that is too large, or no text, is refused
--FILE--
<?php

require __DIR__ . '/command.php';

like('*0 errors*[0]', mexti('check', put('app.cron', str_repeat('#', 256 << 10))));
like('mexti: app.cron is too large: a crontab may have 256 KiB*[1]', mexti('check', put('app.cron', str_repeat('#', (256 << 10) + 1))));
like('mexti: /dev/zero is too large*[1]', mexti('check', '/dev/zero'));
like('*save it as UTF-8*[1]', mexti('check', put('app.cron', "\xff\xfe#\0\n\0")));

$lines = fn ($count) => implode(array_map(fn ($number) => "@reboot echo $number\n", range(1, $count)));
like('*2000 tasks, 0 warnings, 0 errors*[0]', mexti('check', put('app.cron', $lines(2000))));
like('mexti: A crontab may have 2000 commands*[1]', mexti('check', put('app.cron', $lines(2001))));

echo 'ok';
?>
--EXPECT--
ok
