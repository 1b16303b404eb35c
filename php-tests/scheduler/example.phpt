--TEST--
The billing example ends an order once, across a restart of its worker
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/../support/scheduler.php';

$start = fn (...$arguments) => new Script([PHP_BINARY, __DIR__ . '/../../examples/billing.php', ...$arguments], ['TMPDIR' => scratch('')]);
$shop = fn (...$arguments) => $start(...$arguments)->result();
same('The worker is running', ($worker = $start('worker'))->line());
same("The order of blog ends in 600 seconds\n[0]", $shop('buy', 'blog', '600'));
same("The order of blog lasts 60 seconds longer\n[0]", $shop('top-up', 'blog', '60'));
between(630, 660, (new Scheduler('sqlite:' . scratch('billing.db')))->dueAt('end-order', 'blog')->getTimestamp() - time());
$worker->kill();

$shop('buy', 'wiki', '0.1');
$shop('buy', 'forum', '0.05');
same("The order of forum is cancelled\n[0]", $shop('cancel', 'forum'));
$worker = $start('worker');
same(['The worker is running', 'The gold order of wiki has ended'], [$worker->line(), $worker->line()]);
$worker->signal(SIGINT);
same("The worker has stopped\n[0]", $worker->result());
same(["wiki has no order\n[0]", "wiki has no order\n[0]"], [$shop('cancel', 'wiki'), $shop('top-up', 'wiki', '5')]);
like('Usage: *[2]', $shop('buy', 'blog', 'soon'));

echo 'ok';
?>
--EXPECT--
ok
