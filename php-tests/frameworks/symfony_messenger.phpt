--TEST--
Messenger's delays, retries, failure transport and its commands work on mexti
--FILE--
<?php

require __DIR__ . '/Application.php';

$app = new Application('symfony', from: 'path');
$app->configure('framework: {messenger: {transports: {async: {retry_strategy: {max_retries: 2, delay: 10}}}}}');
$store = "sqlite:$app->folder/var/mexti.db";
$app->command('messenger:setup-transports');
$consume = fn ($limit, ...$names) => $app->command('messenger:consume', "--limit=$limit", ...$names ?: ['async']);

same([3, ['a', 'b'], 'later', null], $app->run(<<<'PHP'
    use Symfony\Component\Messenger\Stamp\{DelayStamp, TransportMessageIdStamp};

    $id = $bus->dispatch(new Work('later'), [new DelayStamp(3_600_000)])->last(TransportMessageIdStamp::class)->getId();
    array_map(fn ($name) => $bus->dispatch(new Work($name, data: "\xff\0")), ['a', 'b', 'c']);
    $async = $container->get('async');
    $names = array_map(fn ($envelope) => $envelope->getMessage()->name, [...$async->all(2)]);
    return [$async->getMessageCount(), $names, $async->find($id)->getMessage()->name, $async->find('none')];
    PHP));
$consume(3);
same(['a 1', 'b 1', 'c 1'], take_notes());
$scheduler = new mexti\Scheduler($store);
between(time() + 3500, time() + 3601, $scheduler->status()['async']['next']);
$scheduler->forget('async');

$app->run(<<<'PHP'
    $throw = 'throw new Exception("Busy");';
    $bus->dispatch(new Work('flaky', [$throw, $throw]));
    PHP);
$consume(3);
same(['flaky 1', 'flaky 2', 'flaky 3'], take_notes());
same([array_fill(0, 2, 'Failed App\Work: Exception: Busy'), 1], [runs_of($store, 'async'), total($scheduler, 'async')]);

// Two failures of one id are both kept.
foreach (['mended' => 4, 'hopeless' => 9, 'consumed' => 3] as $name => $failures) {
    $app->run("\$bus->dispatch(new Work('$name', array_fill(0, $failures, 'throw new Exception(\"No $name\");')),
        [new \\mexti\\Symfony\\Messenger\\MextiIdStamp('same')]);");
    $consume(3);
}
same([[0, 0, 0], [3, 0, 0], 9], [counts($scheduler, 'async'), counts($scheduler, 'failed'), count(take_notes())]);
like('*There are 3 messages*No mended*No hopeless*', $app->command('messenger:failed:show'));
[$mended, $hopeless] = array_column(iterator_to_array($scheduler->entries('failed')), 'id');
like('*App\Work*No hopeless*async*', $app->command('messenger:failed:show', $hopeless));
$app->command('messenger:failed:remove', $hopeless, '--force');
$consumed = array_column(iterator_to_array($scheduler->entries('failed')), 'id')[1];

// It fails once more, and comes back under a new id.
$app->command('messenger:failed:retry', $mended, '--force');
[$first, $again] = array_column(iterator_to_array($scheduler->entries('failed')), 'id');
same([$consumed, true], [$first, $again !== $mended]);
$app->command('messenger:failed:retry', $again, '--force');
$consume(1, 'failed');
same([['mended 4', 'mended 5', 'consumed 4'], [0, 0, 0]], [take_notes(), counts($scheduler, 'failed')]);

// What release 0.2.0 stored.
$body = 'O:36:"Symfony\Component\Messenger\Envelope":2:{s:44:"' . "\0Symfony\\Component\\Messenger\\Envelope\0" . 'stamps";a:0:{}'
    . 's:45:"' . "\0Symfony\\Component\\Messenger\\Envelope\0" . 'message";O:8:"App\Work":1:{s:4:"name";s:6:"stored";}}';
$body = str_replace('"App\Work":1:{', '"App\Work":2:{s:5:"times";a:0:{}', $body);
$scheduler->push('async', ['body' => addslashes($body), 'format' => 1, 'attempts' => 0]);
$consume(1);
same(['stored 1'], take_notes());

// What can't be decoded is kept.
$scheduler->push('async', ['body' => 'a:1:{broken}', 'format' => 1, 'attempts' => 0]);
like('*Could not decode*[1]', $app->start('messenger:consume', 'async', '--limit=1')->result());
same([0, 0, 1], counts($scheduler, 'async'));

echo 'ok';
?>
--EXPECT--
ok
