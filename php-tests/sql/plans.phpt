--TEST--
PostgreSQL reads a few rows for each entry that is fired, also of a table that it has no statistics for
--FILE--
<?php

require __DIR__ . '/../support/sql.php';

$database = new Database('pgsql');
same('[0]', process($database->url, <<<'PHP'
    $scheduler->atMany('end', array_fill(1, 5000, 0));
    $ran = 0;
    $scheduler->task('end', function () use ($scheduler, &$ran) {
        ++$ran === 5000 && $scheduler->stop();
    }, fork: false)->run();
    PHP)->result());

// A connection's counts are added as it ends.
$count = fn ($sum, $view) => (int) $database->column("SELECT sum($sum) FROM pg_stat_user_$view WHERE relname = 'mexti_entries'")[0];
eventually(fn () => $count('n_tup_del', 'tables') === 5000);
between(5000, 40 * 5000, $count('seq_tup_read', 'tables') + $count('idx_tup_read', 'indexes'));

echo 'ok';
?>
--EXPECT--
ok
