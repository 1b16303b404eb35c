--TEST--
The subscription example bills each month once
--FILE--
<?php

require __DIR__ . '/../support/bootstrap.php';

$billed = fn (...$days) => implode('', array_map(fn ($day) => "Billed blog for $day\n", $days));
same(
    $billed('31 January', '28 February', '31 March') . "The invoice for 30 April has failed 3 times\n" . $billed('30 April', '31 May', '30 June') . '[0]',
    (new Script([PHP_BINARY, __DIR__ . '/../../examples/subscription.php']))->result()
);

echo 'ok';
?>
--EXPECT--
ok
