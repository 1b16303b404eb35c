<?php

/**
 * Expires a million logins with a PriorityMap and one timer. Some are extended, and some log out.
 * So that you need not wait, a login here lasts seconds and not hours.
 *
 *     php logins.php [COUNT]
 */

declare(strict_types=1);

use mexti\PriorityMap;
use mexti\Timer;

const LIFETIME = 1.5;

ini_set('memory_limit', '512M');
$users = max(1, (int) ($argv[1] ?? 1_000_000));
$cookieOf = fn (int $user): string => md5("user $user");

// By session id: the user, with the time of expiry for a priority.
/** @var PriorityMap<string, int> $logins */
$logins = new PriorityMap();
$began = Timer::now();
for ($user = 0; $user < $users; $user++) {
    $logins->set($cookieOf($user), Timer::now() + LIFETIME, $user);
}

// For two seconds, requests extend logins, and one in five is a logout.
$extended = $loggedOut = $expired = 0;
$traffic = Timer::tick(10, function () use ($logins, $users, $cookieOf, &$extended, &$loggedOut): void {
    for ($request = 0; $request < $users / 400; $request++) {
        $id = $cookieOf(mt_rand(0, $users - 1));
        if (mt_rand(1, 5) > 1) {
            $extended += (int) $logins->move($id, Timer::now() + LIFETIME);
        } else {
            $loggedOut += (int) $logins->remove($id);
        }
    }
});
Timer::after(2000, fn (): bool => Timer::clear($traffic));

Timer::tick(50, function () use ($logins, &$expired): void {
    $expired += count($logins->extractUntil(Timer::now()));
    $logins->isEmpty() && Timer::clearAll();
});
Timer::tick(500, function () use ($logins, $began): void {
    printf("%4.1f s  %9s logged in\n", Timer::now() - $began, number_format($logins->count()));
});
Timer::loop();

$usage = getrusage();
vprintf("%s logins: %s expired, %s logged out, %s extensions\n", array_map('number_format', [
    $users,
    $expired,
    $loggedOut,
    $extended,
]));
printf(
    "%.1f s, of which %.1f s in the CPU; %d MiB at the peak\n",
    Timer::now() - $began,
    $usage['ru_utime.tv_sec'] + $usage['ru_utime.tv_usec'] / 1e6,
    intdiv($usage['ru_maxrss'], 1024)
);
