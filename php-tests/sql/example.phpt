--TEST--
The shop in examples/ bills and ends an order
--FILE--
<?php

require __DIR__ . '/../support/sql.php';

load_drivers_in_other_processes();
foreach (Database::KINDS as $kind) {
    begin_on($kind);
    $database = new Database(SqlServer::shared($kind));
    $shop = fn (...$words) => new Script([PHP_BINARY, __DIR__ . '/../../examples/shop/run.php', ...$words], ['DATABASE_URL' => $database->url]);
    $worker = $shop('worker');
    eventually(fn () => count((new mexti\Scheduler($database->url))->status()) === 2);
    same("blog has a new order\n[0]", $shop('buy', 'blog', '1')->result());
    same("wiki has a new order\n[0]", $shop('buy', 'wiki', '60')->result());
    same("The order of wiki lasts longer\n[0]", $shop('top-up', 'wiki', '60')->result());
    same("The order of wiki is cancelled\n[0]", $shop('cancel', 'wiki')->result());
    same('The order of blog has ended', $worker->line());
    same("blog has no order\n[0]", $shop('top-up', 'blog', '60')->result());
    eventually(fn () => $database->column('SELECT customer FROM invoices ORDER BY 1') === ['blog', 'wiki']);
    $worker->signal(SIGINT);
    same("The worker has stopped\n[0]", $worker->result());
}
like('Usage: *[2]', $shop('buy', 'blog')->result());
echo "ok\n";
?>
--EXPECT--
ok
