--TEST--
In Laravel, a missing extension, a bad store and a job that is too large each say what to do
--FILE--
<?php

require __DIR__ . '/Application.php';

$app = new Application('laravel', ['QUEUE_CONNECTION' => 'mexti']);
$dispatch = fn ($bytes) => $app->run("Work::dispatch('big', data: str_repeat('x', $bytes)); return 'stored';");

same('stored', $dispatch(2 ** 20 - 2000));
like('*InvalidPayloadException: The job App\Work takes 1,04*bytes, and mexti stores up to 1 MiB. Put its data*', $dispatch(2 ** 20));
$app->command('queue:work', '--once');
same(['big 1'], take_notes());

$app->environment['MEXTI_STORE'] = 'redis//:secret@127.0.0.1';
like('InvalidArgumentException: Check MEXTI_STORE*must be*', $message = $dispatch(1));
same(false, str_contains($message, 'secret'));
$app->environment['MEXTI_STORE'] = 'unix://' . scratch('none.sock');
like('mexti\StoreException: *none.sock*', $dispatch(1));
like('*none.sock*[1]', $app->start('mexti:schedule')->result());

// The application still boots, for all that needs no queue.
file_put_contents(scratch('bare.ini'), preg_replace('/^.*mexti\.so$/m', '', file_get_contents(getenv('PHPRC'))));
$app->environment['PHPRC'] = scratch('bare.ini');
like('*mexti:schedule*', $app->command('list'));
like('RuntimeException: mexti/laravel needs the extension mexti 0.2 or later*extension=mexti*', $dispatch(1));
like('*ext-mexti*[2]', $app->shell('composer update'));

foreach (['laravel', 'symfony'] as $name) {
    same(phpversion('mexti'), json_decode(file_get_contents(REPOSITORY . "/integrations/$name/composer.json"))->version);
}

echo 'ok';
?>
--EXPECT--
ok
