--TEST--
A Run can be made for a test, and is readonly
--FILE--
<?php

use mexti\Run;

require __DIR__ . '/../support/scheduler.php';

$due = new DateTimeImmutable();
$run = new Run('end', '5', ['a'], $due);
same(['task' => 'end', 'id' => 5, 'payload' => ['a'], 'due' => $due, 'attempt' => 1, 'token' => 0], (array) $run);
same([null, 9], [($cron = new Run('end', null, null, $due, token: 9))->id, $cron->token]);
throws(Error::class, 'Cannot modify readonly property*', fn () => $run->id = 6);
throws(Error::class, 'Cannot modify readonly property*', fn () => $run->__construct('other', 1, 1, $due));
throws(TypeError::class, '*must be of type DateTimeImmutable, DateTime given', fn () => new Run('a', 1, 1, new DateTime()));

echo 'ok';
?>
--EXPECT--
ok
