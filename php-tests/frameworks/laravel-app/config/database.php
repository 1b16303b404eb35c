<?php

return [
    'default' => 'main',
    'migrations' => 'migrations',
    'connections' => [
        'main' => ['url' => env('DATABASE_URL'), 'driver' => 'sqlite', 'database' => database_path('database.sqlite')],
    ],
    'redis' => ['client' => 'phpredis', 'default' => ['url' => env('REDIS_URL')]],
];
