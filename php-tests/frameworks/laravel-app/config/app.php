<?php

$parts = [
    'Auth', 'Bus', 'Cache', 'Cookie', 'Database', 'Encryption', 'Filesystem', 'Pipeline', 'Queue', 'Redis', 'Session',
    'Translation', 'View',
];

return [
    'name' => 'Shop',
    'env' => env('APP_ENV', 'production'),
    'key' => str_repeat('k', 32),
    'cipher' => 'AES-256-CBC',
    'locale' => 'en',
    'fallback_locale' => 'en',
    'timezone' => 'UTC',
    'providers' => [
        ...array_map(fn ($part) => "Illuminate\\$part\\{$part}ServiceProvider", $parts),
        Illuminate\Foundation\Providers\ConsoleSupportServiceProvider::class,
        Illuminate\Foundation\Providers\FoundationServiceProvider::class,
        App\AppServiceProvider::class,
    ],
];
