--TEST--
Markup and binary bytes stay text on every page
--FILE--
<?php

use mexti\Run;
use mexti\Scheduler;

require __DIR__ . '/dashboard.php';

const MARKUP = '"\'><xss on=1>&lt;</pre></title>{id}';
$odd = MARKUP . " /../?#+%41\0\xff\n\e[1m\u{202e}é";
$scheduler = (new Scheduler('sqlite:' . scratch('tasks.db'), $odd))->onFinish(fn () => null);
$scheduler->task($odd, function (Run $run) use ($odd) {
    echo $odd;
    $run->id === "live$odd" ? sleep(100) : throw new Exception($odd);
}, [], concurrency: 2);
$scheduler->atMany($odd, [$odd => [0, [$odd => $odd]], '' => 0, "live$odd" => 1, "later$odd" => time() + 999]);
$scheduler->start();
work_until(fn () => counts($scheduler, $odd) === [1, 1, 2] && ($scheduler->running()[0]['output'] ?? '') !== '');

$page = reader($scheduler, '/a b/<xss>')->open('/a%20b/%3Cxss%3E');
$pages = $page->crawl();
$kinds = array_unique(array_map(fn ($uri) => basename(strtok($uri, '?')), array_keys($pages)));
same([], array_diff(['task', 'failed', 'waiting', 'history', 'run', 'entry', 'kill', 'cancel', 'retry', 'retry-all'], $kinds));

[$base, $encoded] = ['/a%20b/%3Cxss%3E', rawurlencode($odd)];
$queries = ["?filter=$encoded&last=$encoded", "task?task=x$encoded", "task?task=$encoded&said=gone&id=$encoded&count=$encoded"];
foreach ([...$queries, "failed?task=$encoded&after=$encoded", $encoded] as $query) {
    $pages[$query] = $page->open("$base/$query")->html;
}
foreach ($pages as $uri => $html) {
    str_ends_with($uri, 'metrics') || same([$uri, 0], [$uri, preg_match('/<xss|"\'>|[\x00\e\x{202e}]/u', $html)]);
}

$shown = MARKUP . ' /../?#+%41\x00\xff\n\x1b[1m\u{202e}é';
$page->open($base)->click($shown, 'tasks')->click($shown, 'failed')->sees("Entry $shown Failed");
$page->click('Retry now')->sees("Entry $shown is due now.", 'said');
$scheduler->at($odd, "\0\xff\n", time() + 999);
$page->find('\x00\xff\n')->sees('Entry \x00\xff\n Waiting');

$scheduler->stop();
work_until(fn () => $scheduler->kill($odd) === 0 && !$scheduler->running());
finish($scheduler);

echo 'ok';
?>
--EXPECT--
ok
