<?php

require __DIR__ . '/Application.php';

/** Checks the dashboard at /mexti for a user whose requests have these headers. The store has a task "orders". */
function dashboard_works($request, $headers, mexti\Scheduler $scheduler)
{
    foreach (['/mexti', '/mexti/'] as $path) {
        [$status, $head, $page] = $request($path, $headers);
        // Symfony sends the second address to the first.
        $status === 301 || like('200 *content-security-policy*href="/mexti/*orders*', "$status $head $page");
    }
    like('*orders*', $request('/mexti/task?task=orders', $headers)[2]);

    $pause = fn ($origin) => $request('/mexti/pause?task=orders', [...$headers, "Origin: $origin"], [])[0];
    same([403, false], [$pause('http://elsewhere.example'), $scheduler->status()['orders']['paused']]);
    same([303, true], [$pause('ORIGIN'), $scheduler->status()['orders']['paused']]);
    $scheduler->resume('orders');
}

function dashboard_is_closed($request, $headers, mexti\Scheduler $scheduler)
{
    $pause = $request('/mexti/pause?task=orders', [...$headers, 'Origin: ORIGIN'], []);
    same([403, 403, 403], [$request('/mexti', $headers)[0], $request('/mexti/metrics', $headers)[0], $pause[0]]);
    same(false, $scheduler->status()['orders']['paused']);
}
