<?php

return [
    'default' => env('QUEUE_CONNECTION', 'sync'),
    'connections' => [
        'sync' => ['driver' => 'sync'],
        'database' => ['driver' => 'database', 'table' => 'jobs', 'queue' => 'default', 'retry_after' => 90],
        'redis' => ['driver' => 'redis', 'connection' => 'default', 'queue' => 'default', 'retry_after' => 90],
    ],
    'batching' => ['database' => 'main', 'table' => 'job_batches'],
    'failed' => ['driver' => 'database-uuids', 'database' => 'main', 'table' => 'failed_jobs'],
];
