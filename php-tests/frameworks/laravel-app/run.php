<?php

require __DIR__ . '/vendor/autoload.php';

(require __DIR__ . '/bootstrap/app.php')->make(Illuminate\Contracts\Console\Kernel::class)->bootstrap();
try {
    $result = require $argv[1];
} catch (Throwable $e) {
    $result = $e::class . ': ' . $e->getMessage();
}
echo 'returned ', json_encode($result);
