--TEST--
Each child has random numbers of its own
--FILE--
<?php

use mexti\Job;

require __DIR__ . '/../support/bootstrap.php';

mt_srand(1);
$expected = mt_rand();
mt_srand(1);
@lcg_value();
$job = new Job(fn () => throw new Exception(mt_rand() . ' ' . @lcg_value() . ' '));
[$a, $b] = [explode(' ', $job->run()->reason), explode(' ', $job->run()->reason)];
same([true, true, $expected], [$a[2] !== $b[2], $a[2] != $expected, mt_rand()]);
same(true, $a[3] !== $b[3] || PHP_VERSION_ID < 80200);

echo 'ok';
?>
--EXPECT--
ok
