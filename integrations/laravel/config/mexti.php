<?php

return [
    // A Redis or database URL, or "sqlite:" and a path. Without one, the store is the database connection below if
    // that is PostgreSQL or MySQL, and otherwise the file storage/app/mexti.db.
    'store' => env('MEXTI_STORE'),

    // The name of a connection in config/database.php. Null is the default one.
    'connection' => env('MEXTI_CONNECTION'),

    // Keeps apart the applications that share a store.
    'namespace' => env('MEXTI_NAMESPACE', 'default'),

    // Seconds within which a dead worker is noticed. It does not limit how long a job may take.
    'lease' => env('MEXTI_LEASE', 30),

    'dashboard' => [
        // Null turns the dashboard off.
        'path' => 'mexti',
        'middleware' => ['web'],
        'read_only' => false,
    ],
];
