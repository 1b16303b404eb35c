--TEST--
The recipe for catching up with a scheduler runs nothing at the first deploy, and what was missed later
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/manual.php';

// Once a day, five seconds from now.
$due = time() + 5;
$recipe = str_replace('0 6 1 * *', date('s i H * * *', $due), sample('recipes.md', 'CatchUp::Latest'));
$file = php_file('worker.php', $recipe . 'function sendInvoices() {}');
$store = new Scheduler('sqlite:' . scratch('tasks.db'));
$work_until = function ($condition) use ($file) {
    $worker = new Script([PHP_BINARY, $file]);
    eventually($condition);
    $worker->signal(SIGTERM);
    same('[0]', $worker->result());
};

$work_until(fn () => $store->status()['invoices']['workers'] ?? 0);
same([[], (float) $due], [$store->history(), $store->status()['invoices']['next']]);

pause($due + 1 - microtime(true));
$work_until($store->history(...));
same([[(float) $due, 'Completed']], array_map(fn ($run) => [$run['due'], $run['status']], $store->history()));

echo 'ok';
?>
--EXPECT--
ok
