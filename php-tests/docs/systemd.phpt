--TEST--
systemd finds nothing wrong with the manual's service
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/manual.php';

// The command has to exist, and need not be installed.
$unit = str_replace('=mexti run', '=' . REPOSITORY . '/bin/mexti run', sample('install.md', '[Service]'));
$verify = function ($unit) {
    file_put_contents($file = scratch('shop-cron.service'), $unit);
    $result = (new Script(['systemd-analyze', 'verify', $file]))->result();
    return implode("\n", preg_grep('/shop-cron|^\[\d+\]$/', explode("\n", $result)));
};
same('[0]', $verify($unit));
like('*go-on*', $verify(str_replace('OOMPolicy=continue', 'OOMPolicy=go-on', $unit)));
like('*RestartSecs*', $verify(str_replace('RestartSec=', 'RestartSecs=', $unit)));

echo 'ok';
?>
--EXPECT--
ok
