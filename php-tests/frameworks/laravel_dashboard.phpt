--TEST--
Laravel's dashboard is open in development, and elsewhere only through the gate
--FILE--
<?php

require __DIR__ . '/dashboard.php';

$app = new Application('laravel', ['MEXTI_STORE' => $store = 'sqlite:' . scratch('tasks.db')]);
($scheduler = new mexti\Scheduler($store))->push('orders');

dashboard_is_closed($request = $app->serve(), ['X-User: admin'], $scheduler);
$app->write('boot.php', '<?php ' . sample('frameworks.md', 'viewMexti'));
dashboard_is_closed($request, [], $scheduler);
dashboard_is_closed($request, ['X-User: customer'], $scheduler);
dashboard_works($request, ['X-User: admin'], $scheduler);

$app->environment['APP_ENV'] = 'local';
$app->command('config:cache');
$app->command('route:cache');
dashboard_works($request = $app->serve(), [], $scheduler);
$app->command('config:clear');
$app->command('route:clear');

$app->write('config/mexti.php', '<?php return ["dashboard" => ["path" => "admin/jobs", "read_only" => true]];');
same([404, 200], [$request('/mexti')[0], $request('/admin/jobs')[0]]);
same(403, $request('/admin/jobs/pause?task=orders', ['Origin: ORIGIN'], [])[0]);
$app->write('config/mexti.php', '<?php return ["dashboard" => ["path" => null]];');
same(404, $request('/mexti')[0]);

echo 'ok';
?>
--EXPECT--
ok
