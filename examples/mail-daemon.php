<?php

/**
 * The mail job as a daemon. With REDIS_URL set, start it on any number of hosts: each occurrence runs on one.
 *
 *     php mail-daemon.php [CRON EXPRESSION]
 */

declare(strict_types=1);

use mexti\Job;
use mexti\JobResult;
use mexti\Lock;
use mexti\Timer;

require __DIR__ . '/send-mail.php';

$url = getenv('REDIS_URL');
// On a server, keep the file in a folder such as /var/lib/shop, which neither a deploy nor a cleaner touches.
$lock = $url ? Lock::redis($url, 'mail') : Lock::file(sys_get_temp_dir() . '/mail.lock');

$job = new Job(sendMail(...), $lock, timeout: 600);
$job->onFinish(function (JobResult $result): void {
    echo rtrim(sprintf('%s in %.1f s. %s', $result->status->name, $result->seconds, $result->reason)), "\n";
});

// With no timer left, loop() returns once a run that is under way has ended.
if (extension_loaded('pcntl')) {
    pcntl_signal(SIGTERM, fn (): bool => Timer::clearAll());
    pcntl_signal(SIGINT, fn (): bool => Timer::clearAll());
}
Timer::cron($argv[1] ?? '* * * * *', $job->start(...));
Timer::loop();
