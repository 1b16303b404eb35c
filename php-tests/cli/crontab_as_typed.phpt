--TEST--
Line ends, a byte order mark, tabs and letter case make no difference to a crontab
--FILE--
<?php

require __DIR__ . '/command.php';

$clean = "A=one\nCRON_TZ=Asia/Tokyo\n# mexti: timeout=60 retry=1,2 catch-up=latest\n0 4 1 jan-mar * echo\n@reboot echo \"\$A\"; cat%in\n";
$forms = [
    $clean,
    strtr($clean, ["\n" => "\r\n"]),
    strtr($clean, ["\n" => "\r"]),
    "\u{feff}" . rtrim($clean),
    strtr($clean, [' ' => "\t", "\n" => "\n \t", '=' => ' = ', ',' => ', ']),
    strtr($clean, ['jan' => 'JAN', 'CRON_TZ' => 'cron_tz', 'Asia/Tokyo' => 'asia/tokyo', '@reboot' => '@Reboot', '# mexti' => '#MEXTI', 'up=latest' => 'Up=LATEST']),
];
foreach ($forms as $form) {
    $file = put('app.cron', $form);
    $reports[] = preg_replace('/^(  line \d+).*/m', '$1', mexti('check', $file));
    $daemon = new Daemon($file);
    same("one\nin\n", $daemon->await(event: 'completed')['output']);
    $daemon->stop();
}
same([strtolower($reports[0])], array_unique(array_map('strtolower', $reports)));
like('*after 60 s; retries after 1, 2 s; *04:00:00 Asia/Tokyo*2 tasks, 0 warnings, 0 errors*', $reports[0]);

echo 'ok';
?>
--EXPECT--
ok
