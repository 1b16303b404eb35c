<?php

/**
 * Expires a million logins with a heap and one timer. Some are extended, and some log out.
 * So that you need not wait, a login here lasts seconds and not hours.
 *
 *     php logins.php [COUNT]
 */

declare(strict_types=1);

use mexti\KeyNode;
use mexti\MinHeap;
use mexti\Timer;

final class Logins
{
    public int $expired = 0;

    /** @var MinHeap<KeyNode<int>> */
    private MinHeap $byExpiry;

    /** @var array<int, KeyNode<int>> */
    private array $byUser = [];

    public function __construct(private readonly float $lifetime)
    {
        $this->byExpiry = new MinHeap();
    }

    public function logIn(int $user): void
    {
        $this->byExpiry->insert($this->byUser[$user] = new KeyNode(Timer::now() + $this->lifetime, $user));
    }

    /** Returns whether the user was logged in. */
    public function extend(int $user): bool
    {
        ($this->byUser[$user] ?? null)?->setKey(Timer::now() + $this->lifetime);
        return isset($this->byUser[$user]);
    }

    /** Returns whether the user was logged in. */
    public function logOut(int $user): bool
    {
        $login = $this->byUser[$user] ?? null;
        unset($this->byUser[$user]);
        return $login?->erase() ?? false;
    }

    public function expire(): void
    {
        for ($now = Timer::now(); ($this->byExpiry->top()?->getKey() ?? INF) <= $now; $this->expired++) {
            unset($this->byUser[$this->byExpiry->extract()->getValue()]);
        }
    }

    public function count(): int
    {
        return count($this->byExpiry);
    }
}

ini_set('memory_limit', '512M');
$users = max(1, (int) ($argv[1] ?? 1_000_000));
$began = Timer::now();
$logins = new Logins(lifetime: 1.5);
for ($user = 0; $user < $users; $user++) {
    $logins->logIn($user);
}

// For two seconds, requests extend logins, and one in five is a logout.
$extended = $loggedOut = 0;
$traffic = Timer::tick(10, function () use ($logins, $users, &$extended, &$loggedOut): void {
    for ($request = 0; $request < $users / 400; $request++) {
        $user = mt_rand(0, $users - 1);
        mt_rand(1, 5) > 1 ? $extended += (int) $logins->extend($user) : $loggedOut += (int) $logins->logOut($user);
    }
});
Timer::after(2000, fn (): bool => Timer::clear($traffic));

Timer::tick(50, function () use ($logins): void {
    $logins->expire();
    $logins->count() > 0 || Timer::clearAll();
});
Timer::tick(500, function () use ($logins, $began): void {
    printf("%4.1f s  %9s logged in\n", Timer::now() - $began, number_format($logins->count()));
});
Timer::loop();

$usage = getrusage();
vprintf("%s logins: %s expired, %s logged out, %s extensions\n", array_map('number_format', [
    $users,
    $logins->expired,
    $loggedOut,
    $extended,
]));
printf(
    "%.1f s, of which %.1f s in the CPU; %d MiB at the peak\n",
    Timer::now() - $began,
    $usage['ru_utime.tv_sec'] + $usage['ru_utime.tv_usec'] / 1e6,
    intdiv($usage['ru_maxrss'], 1024)
);
