--TEST--
A php-fpm request that dies inside reserve() leaves no thread to renew its claim
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';
require __DIR__ . '/../support/Fpm.php';

// Nearly all of its time goes into the store's calls, after which reserve() is the first to call PHP.
file_put_contents($script = scratch('request.php'), <<<'PHP'
    <?php
    $scheduler = new mexti\Scheduler($_GET['store'], lease: 1);
    set_time_limit(1);
    while (true) {
        $scheduler->reserve('a');
    }
    PHP);
[$fpm, $scheduler] = [new Fpm(), new Scheduler($store = 'sqlite:' . scratch('tasks.db'))];
$scheduler->at('a', 1, 0, array_fill(0, 20_000, [1]));
for ($i = 0; $i < 2; $i++) {
    like('*Maximum execution time*', $fpm->request($script, ['store' => $store]));
}
[$pid] = $fpm->workers();
eventually(fn () => count(glob("/proc/$pid/task/*")) === 1);
same(1, $scheduler->reserve('a', 20)->run->id);

echo 'ok';
?>
--EXPECT--
ok
