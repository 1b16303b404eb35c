--TEST--
A stamp's id replaces, moves and cancels a message, and no retry overwrites a newer one
--FILE--
<?php

require __DIR__ . '/Application.php';

$app = new Application('symfony', ['APP_ENV' => 'dev', 'MEXTI_STORE' => $store = 'sqlite:' . scratch('tasks.db')]);

$seen = 'note(round(($container->get("scheduler")->dueAt("async", "end-order-7")->getTimestamp() - time()) / 3600));';
$manual = preg_replace('/^\$transport->.*/m', "$seen $0", sample('frameworks.md', 'new MextiIdStamp'));
same(false, $app->run("\$message = new Work('x'); \$transport = \$container->get('async');
    $manual return \$transport->cancel('end-order-7');"));
same([1, 24], take_notes());

$app->run(<<<'PHP'
    use mexti\Symfony\Messenger\MextiIdStamp;

    $bus->dispatch(new Work('a old'), [new MextiIdStamp(5)]);
    $bus->dispatch(new Work('a new'), [new MextiIdStamp(5)]);
    $newer = '$this->bus->dispatch(new App\Work("b new"), [new mexti\Symfony\Messenger\MextiIdStamp("b")]);';
    $bus->dispatch(new Work('b old', ["$newer throw new Exception('Late');"]), [new MextiIdStamp('b')]);
    PHP);
$app->command('messenger:consume', 'async', '--limit=3');
same(['a new 1', 'b old 1', 'b new 1'], take_notes());
same([0, 0, 0], counts(new mexti\Scheduler($store), 'async'));

echo 'ok';
?>
--EXPECT--
ok
