<?php

/**
 * Sends webhooks at no more than 50 a second, waits when the other side asks for it, and gives up on a 410.
 *
 *   php webhooks.php worker                  stop it with Ctrl-C
 *   php webhooks.php send URL '{"paid":1}'
 *   php webhooks.php failed                  lists what could not be sent, and why
 */

declare(strict_types=1);

use mexti\{EntryState, GiveUp, RetryAfter, Run, Scheduler};

$deliver = function (Run $run): void {
    $request = curl_init($run->payload['url']);
    $wait = 60.0;
    curl_setopt_array($request, [
        CURLOPT_POSTFIELDS => $run->payload['json'],
        // A webhook may be sent twice, and the id lets the other side notice.
        CURLOPT_HTTPHEADER => ['Content-Type: application/json', "Webhook-Id: $run->id"],
        CURLOPT_RETURNTRANSFER => true,
        CURLOPT_HEADERFUNCTION => function (CurlHandle $request, string $header) use (&$wait): int {
            $wait = preg_match('/^Retry-After:\s*(\d{1,6})\s*$/i', $header, $match) ? (float) $match[1] : $wait;
            return strlen($header);
        },
    ]);
    curl_exec($request);
    $status = curl_getinfo($request, CURLINFO_RESPONSE_CODE);
    match (true) {
        $status >= 200 && $status < 300 => null,
        $status === 429 => throw new RetryAfter($wait, 'Too many requests'),
        $status === 410 => throw new GiveUp('The endpoint is gone'),
        default => throw new RuntimeException(curl_error($request) ?: "The answer was $status"),
    };
};

$scheduler = new Scheduler('sqlite:' . sys_get_temp_dir() . '/webhooks.db');
[, $command, $url, $json] = $argv + ['', '', '', ''];

if ($command === 'worker') {
    $scheduler->task('webhook', $deliver, timeout: 10, concurrency: 8, perSecond: 50)->run();
} elseif ($command === 'send' && $json !== '') {
    echo $scheduler->push('webhook', ['url' => $url, 'json' => $json]), "\n";
} elseif ($command === 'failed') {
    foreach ($scheduler->entries('webhook', EntryState::Failed) as $entry) {
        echo "{$entry->payload['url']}: $entry->lastError\n";
    }
} else {
    echo "Usage: webhooks.php worker | send URL JSON | failed\n";
    exit(2);
}
