<?php

declare(strict_types=1);

namespace mexti\Bench;

use PDO;

/** What the workloads on a database server share. */
final class Server
{
    public static function connect(string $url): PDO
    {
        ['scheme' => $driver, 'host' => $host, 'port' => $port, 'user' => $user, 'path' => $path] = parse_url($url);
        return new PDO("$driver:host=$host;port=$port;dbname=" . substr($path, 1), $user);
    }

    /** Lets several processes begin at one moment of hrtime(). */
    public static function waitFor(int $start): void
    {
        usleep(max(0, intdiv($start - hrtime(true), 1000)));
    }
}
