<?php

/**
 * A mail job for a crontab. It never overlaps itself, can't hang, and leaves no stale lock.
 *
 *     * * * * * php mail-crontab.php
 */

declare(strict_types=1);

use mexti\Deadline;
use mexti\Lock;

require __DIR__ . '/send-mail.php';

// On a server, use a folder such as /var/lib/shop, which neither a deploy nor a cleaner touches.
$lock = Lock::file(sys_get_temp_dir() . '/mail.lock');
if (!$lock->acquire()) {
    exit('Still running as process ' . ($lock->holder()['pid'] ?? 'unknown') . "\n");
}
Deadline::set(600);
sendMail();
