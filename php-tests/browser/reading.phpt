--TEST--
A page refreshes itself and keeps the place, works by keyboard, fits a phone and follows the scheme
--FILE--
<?php

use mexti\Scheduler;

require __DIR__ . '/tour.php';

$redis = new RedisServer();
$long = str_repeat('W', 255);
let_fail($redis->url, $long, [$long => [0, $long]] + array_fill(1, 40, 1), str_repeat($long, 3));
($scheduler = new Scheduler($redis->url))->at('other', 1, time() + 999);
$server = new Server(['serve', app_file($redis->url)]);
($browser = new Browser())->open("$server->url/");
// As when the reader comes back to the tab, which spares the test the wait.
$refresh = fn () => $browser->run('document.dispatchEvent(new Event("visibilitychange"))');

$browser->focus('[name=filter]');
$browser->press('OTH');
eventually(fn () => $browser->texts('#tasks tbody th') === ['other']);
same(['?last=hour&filter=OTH', 'OTH'], $browser->run('return [location.search, document.activeElement.value]'));
$scheduler->at('another', 1, time() + 999);
$browser->sees('#tasks tbody th', 'another');
$browser->leaveBy(fn () => $browser->press("\t\n"));
$browser->sees('h1', 'another *');

// The button that has the focus stays that of its entry, and where it is, while rows above it go.
$browser->open("$server->url/failed?task=$long");
$browser->focus('[aria-label="Retry 30"]');
$place = fn () => $browser->run('return [document.activeElement.ariaLabel, Math.round(document.activeElement.getBoundingClientRect().top)]');
[, $top] = $place();
$scheduler->cancel($long, $long);
$refresh();
$browser->sees('h1', 'Failed entries 40');
same('Retry 30', $place()[0]);
between($top - 2, $top + 2, $place()[1]);
$browser->leaveBy(fn () => $browser->press("\n"));
$browser->sees('#said', 'Entry 30 is due now.');

$scheduler->at($long, $long, 0, $long);
$page = $server->reader();
$run = $page->open("/history?task=$long")->click($long)->uri;
$browser->emulate(360, 'dark');
foreach (['/', $run, ...preg_replace('/$/', "?task=$long&id=$long", ['/task', '/failed', '/history', '/entry', '/cancel'])] as $uri) {
    $browser->open($server->url . $uri);
    same([$uri, 360], [$uri, $browser->run('return document.documentElement.scrollWidth')]);
}
$background = fn () => $browser->run('return getComputedStyle(document.body).backgroundColor');
same('rgb(16, 19, 24)', $background());
$browser->emulate(1280, 'light');
same('rgb(246, 247, 249)', $background());
same([], $browser->complaints());

$browser->open("$server->url/");
$redis->cli('SHUTDOWN', 'NOSAVE');
$refresh();
$browser->sees('h1', 'The store is down');
$redis->start();
eventually(fn () => $refresh() || usleep(300_000) || $browser->texts('h1') === ['There are no tasks yet']);
$server->stop();
$refresh();
$browser->sees('#stale:not([hidden])', 'The dashboard does not answer*');

echo 'ok';
?>
--EXPECT--
ok
