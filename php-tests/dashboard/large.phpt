--TEST--
Many tasks come in pages, and a large payload starts short
--FILE--
<?php

require __DIR__ . '/dashboard.php';

$scheduler = frozen();
foreach (range(1, 230) as $number) {
    $scheduler->at(sprintf('task-%03d', $number), 1, $number === 200 ? 0 : 1_900_000_000);
}
$page = reader($scheduler)->open('/')->sees('230 tasks need attention')->sees('Failed task-200 Stalled*task-099 No worker', 'tasks');
same(5, substr_count($page->html, 'id="trouble:'));
$page->sees('1 to 100 of 230')->click('Next')->click('Next')->sees('task-201*task-230*201 to 230 of 230')->click('Previous');
$page->sees('101 to 200 of 230');

for ($deep = 'core', $level = 0; $level < 512; $level++) {
    $deep = [$deep];
}
$payloads = ['string' => str_repeat('é', 500_000) . 'end', 'list' => [...array_fill(0, 100_000, null), 'end']];
foreach ($payloads as $id => $payload) {
    $scheduler->at('big', $id, 0, $payload);
    between(16_000, 25_000, strlen($page->open("/entry?task=big&id=$id")->html));
    same(true, str_contains($page->click('This is its start. See all of it')->html, 'end&#39;'));
}
$scheduler->at('big', 'deep', 0, $deep);
$page->open('/entry?task=big&id=deep&whole=1')->sees("[ [ 'core', ], ],");

echo 'ok';
?>
--EXPECT--
ok
