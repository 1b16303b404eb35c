--TEST--
The test in the scheduler's manual passes under PHPUnit
--FILE--
<?php

require __DIR__ . '/../support/scheduler.php';

preg_match('/^```php\n([^`]*TestCase.*?)^```/ms', file_get_contents(__DIR__ . '/../../docs/scheduler.md'), $sample);
file_put_contents($file = scratch('OrderTest.php'), "<?php\n$sample[1]");
$extensions = array_map(fn ($name) => "-dextension=$name", ['dom', 'mbstring', 'xml', 'xmlwriter']);
$phpunit = new Script([PHP_BINARY, ...$extensions, '/usr/bin/phpunit', '--do-not-cache-result', $file]);
like('*OK (1 test, 2 assertions)*[0]', $phpunit->result());

echo 'ok';
?>
--EXPECT--
ok
