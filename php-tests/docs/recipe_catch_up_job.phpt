--TEST--
The recipe for catching up with a job runs nothing at the first deploy, and a missed month once
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';
require __DIR__ . '/../support/manual.php';

$file = php_file('start.php', 'mexti\Timer::freeze(new DateTime($argv[1]));' . sample('recipes.md', '$liveSince')
    . 'function sendInvoices() { echo Job::occurrence()->format("j M"); }');
$start = fn ($date) => (new Script([PHP_BINARY, $file, $date]))->result();

same(
    ['[0]', '[0]', '1 Feb[0]', '[0]', '1 Apr[0]'],
    array_map($start, ['2027-01-15', '2027-01-31', '2027-02-03', '2027-02-04', '2027-04-02'])
);

echo 'ok';
?>
--EXPECT--
ok
