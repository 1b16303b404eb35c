--TEST--
Each example does what it says
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/RedisServer.php';

// Other tests have all but the first.
$ran = ['send-mail.php', 'billing.php', 'subscription.php', 'webhooks.php', 'dashboard.php', 'shop'];
$start = function ($name, $arguments = [], $environment = []) use (&$ran) {
    $ran[] = $name;
    $environment += ['TMPDIR' => scratch('')];
    return new Script([PHP_BINARY, __DIR__ . "/../../examples/$name", ...$arguments], $environment);
};

$logins = $start('logins.php', ['800']);

$mail = "Sent the welcome mail\nSent the invoice mail\n";
same("{$mail}[0]", $start('mail-crontab.php')->result());
($lock = Lock::file(scratch('mail.lock')))->acquire();
same('Still running as process ' . getmypid() . "\n[0]", $start('mail-crontab.php')->result());
$lock->release();

foreach (['', (new RedisServer())->url] as $url) {
    $daemon = $start('mail-daemon.php', ['* * * * * *'], ['REDIS_URL' => $url]);
    same($mail, "{$daemon->line()}\n{$daemon->line()}\n");
    eventually(fn () => str_starts_with($daemon->line(), 'Completed in '));
    $daemon->signal(SIGTERM);
    like(extension_loaded('pcntl') ? '*[0]' : '*[143]', $daemon->result());
}

$daemon = $start('cron-daemon.php');
like('heartbeat is next due at *report is next due at *T09:00:00*invoices*', $daemon->line() . $daemon->line() . $daemon->line());
like('heartbeat for 20*', $daemon->line());
$daemon->signal(SIGTERM);
like(extension_loaded('pcntl') ? "*stopped\n[0]" : '*[143]', $daemon->result());

preg_match('/^800 logins: (\d+) expired, (\d+) logged out, [1-9]\d* extensions\n.*\n\[0]/m', $logins->result(), $counts);
same(800, $counts[1] + $counts[2]);

same([], array_diff(array_map('basename', glob(__DIR__ . '/../../examples/*')), $ran));

echo 'ok';
?>
--EXPECT--
ok
