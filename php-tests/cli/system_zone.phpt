--TEST--
Schedules are in the system's zone, not PHP's, and a zone that has the wrong name is not guessed at
--SKIPIF--
<?php
exec('unshare --map-root-user --mount true 2>&1', $output, $status);
$status === 0 && is_dir('/usr/share/zoneinfo/Asia') || exit('skip not run, since it needs a mount namespace and tzdata');
--FILE--
<?php

require __DIR__ . '/command.php';

// Only this process sees that /etc.
$check = function ($setUp) {
    $script = "mount -t tmpfs none /etc && cd /etc && $setUp && exec env -u TZ \"\$@\"";
    $command = [...MEXTI, 'check', put('app.cron', '@daily true')];
    return (new Script(['unshare', '--map-root-user', '--mount', 'sh', '-c', $script, 'sh', ...$command]))->result();
};
like('* 00:00:00 Asia/Tokyo*[0]', $check('ln -s /usr/share/zoneinfo/Asia/Tokyo localtime'));
like('* 00:00:00 Asia/Tokyo*[0]', $check('cp /usr/share/zoneinfo/Asia/Tokyo localtime && echo Asia/Tokyo >timezone'));
like('* 00:00:00 UTC*[0]', $check('true'));
like("*:1: error: the system's zone is called UTC, but /etc/localtime holds another. Set TZ*[1]", $check('cp /usr/share/zoneinfo/Asia/Tokyo localtime'));

echo 'ok';
?>
--EXPECT--
ok
