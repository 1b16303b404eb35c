--TEST--
Symfony's dashboard is open in development, and elsewhere only to a role
--FILE--
<?php

require __DIR__ . '/dashboard.php';

$app = new Application('symfony', ['MEXTI_STORE' => $store = 'sqlite:' . scratch('tasks.db')]);
($scheduler = new mexti\Scheduler($store))->push('orders');
$app->write('config/routes/mexti.yaml', sample('frameworks.md', '@MextiBundle'));

dashboard_is_closed($request = $app->serve(), ['X-Role: ROLE_MEXTI'], $scheduler);
$app->configure(<<<'YAML'
    services:
        security.authorization_checker: {class: App\RoleInHeader}
    YAML);
dashboard_is_closed($request, ['X-Role: ROLE_USER'], $scheduler);
dashboard_works($request, ['X-Role: ROLE_MEXTI'], $scheduler);

$app->environment['APP_ENV'] = 'dev';
dashboard_works($app->serve(), [], $scheduler);

echo 'ok';
?>
--EXPECT--
ok
