<?php

require __DIR__ . '/vendor/autoload.php';

try {
    ($kernel = App\Kernel::fromEnvironment())->boot();
    $container = $kernel->getContainer();
    $shop = $container->get(App\Shop::class);
    [$bus, $db] = [$shop->bus, $shop->db];
    $result = require $argv[1];
} catch (Throwable $e) {
    $result = $e::class . ': ' . $e->getMessage();
}
echo 'returned ', json_encode($result);
