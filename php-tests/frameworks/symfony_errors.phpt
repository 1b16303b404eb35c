--TEST--
In Symfony, a missing extension, a bad store or DSN and a message that is too large each say what to do
--FILE--
<?php

require __DIR__ . '/Application.php';

$app = new Application('symfony', ['DSN' => 'mexti://']);
$app->configure("framework: {messenger: {transports: {async: {dsn: '%env(DSN)%', retry_strategy: {delay: 1}}}}}");
$dispatch = function ($bytes, $environment = []) use ($app) {
    $changed = clone $app;
    $changed->environment = $environment + $app->environment;
    $times = 'array_fill(0, 4, "throw new Exception();")';
    return $changed->run("\$bus->dispatch(new Work('big', $times, str_repeat('x', $bytes))); return 'stored';");
};

like('*TransportException: The message App\Work takes 78*bytes, and mexti stores up to 768 KiB. Put its data*', $dispatch(768 << 10));
// The largest still fits with the stamps of all its failures.
same('stored', $dispatch((768 << 10) - 2000));
$app->command('messenger:consume', 'async', '--limit=4');
same([1, 0, 0], counts(new mexti\Scheduler("sqlite:$app->folder/var/mexti.db"), 'failed'));

like('InvalidArgumentException: Check MEXTI_STORE*must be*', $dispatch(1, ['MEXTI_STORE' => 'redis//127.0.0.1']));
like('*TransportException: *none.sock*', $dispatch(1, ['MEXTI_STORE' => 'unix://' . scratch('none.sock')]));
like('*"async" has options that mexti does not know: redeliver_timeout*', $dispatch(1, ['DSN' => 'mexti://?redeliver_timeout=5']));
like('*max_crashes of the transport "async" must be 1 or more*', $dispatch(1, ['DSN' => 'mexti://?max_crashes=0']));
like('*names a server. Make it mexti://, and set MEXTI_STORE*', $dispatch(1, ['DSN' => 'mexti://127.0.0.1:6379']));
same('stored', $dispatch(1, ['DSN' => " Mexti://async/ \n"]));

file_put_contents(scratch('bare.ini'), preg_replace('/^.*mexti\.so$/m', '', file_get_contents(getenv('PHPRC'))));
like('RuntimeException: mexti/symfony needs the extension mexti 0.2 or later*', $dispatch(1, ['PHPRC' => scratch('bare.ini')]));

echo 'ok';
?>
--EXPECT--
ok
