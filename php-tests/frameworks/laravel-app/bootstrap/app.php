<?php

use Illuminate\Contracts;

foreach (['bootstrap/cache', 'storage/app', 'storage/framework/cache', 'storage/framework/views'] as $folder) {
    @mkdir(dirname(__DIR__) . "/$folder", recursive: true);
}
touch(dirname(__DIR__) . '/database/database.sqlite');

$app = new Illuminate\Foundation\Application(dirname(__DIR__));
$app->singleton(Contracts\Console\Kernel::class, App\ConsoleKernel::class);
$app->singleton(Contracts\Http\Kernel::class, App\HttpKernel::class);
$app->singleton(Contracts\Debug\ExceptionHandler::class, Illuminate\Foundation\Exceptions\Handler::class);
return $app;
