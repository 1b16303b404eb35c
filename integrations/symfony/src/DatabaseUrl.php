<?php

declare(strict_types=1);

namespace mexti\Symfony;

use Doctrine\DBAL\Connection;

/** Says where a connection of Doctrine's leads, in the form that the Scheduler takes. */
final class DatabaseUrl
{
    private const SCHEMES = ['pdo_pgsql' => 'pgsql', 'pgsql' => 'pgsql', 'pdo_mysql' => 'mysql', 'mysqli' => 'mysql'];

    private const OPTIONS = [
        'host', 'port', 'unix_socket', 'dbname', 'user', 'password',
        'sslmode', 'sslrootcert', 'sslcert', 'sslkey', 'ssl_ca', 'ssl_cert', 'ssl_key',
    ];

    /** Null unless it is PostgreSQL or MySQL. */
    public static function of(Connection $database): ?string
    {
        $params = self::params($database);
        $scheme = self::SCHEMES[$params['driver'] ?? ''] ?? null;
        if ($scheme === null) {
            return null;
        }
        $options = array_intersect_key($params, array_flip(self::OPTIONS));
        if ($params['driver'] === 'pdo_mysql') {
            $options += self::mysqlTls($params['driverOptions'] ?? []);
        }
        if ($scheme === 'mysql' && ($options['host'] ?? 'localhost') === 'localhost') {
            // To PHP's drivers, that name means the socket.
            $options['unix_socket'] ??= ini_get("{$params['driver']}.default_socket") ?: null;
        }
        return "$scheme://?" . http_build_query($options, '', '&', PHP_QUERY_RFC3986);
    }

    /** Whether the URL names the host, port and database of this connection. */
    public static function leadsTo(string $url, Connection $database): bool
    {
        [$parts, $params] = [parse_url($url) ?: [], self::params($database)];
        $usualPort = str_ends_with($params['driver'] ?? '', 'pgsql') ? 5432 : 3306;
        return self::of($database) !== null
            && ($parts['host'] ?? null) === ($params['host'] ?? 'localhost')
            && ($parts['port'] ?? $usualPort) === (int) ($params['port'] ?? $usualPort)
            && rawurldecode($parts['path'] ?? '') === '/' . ($params['dbname'] ?? '');
    }

    /** Only a PDO can carry the scheduler's calls. */
    public static function isPdo(Connection $database): bool
    {
        return str_starts_with(self::params($database)['driver'] ?? '', 'pdo_');
    }

    /** @return array<string, mixed> */
    private static function params(Connection $database): array
    {
        $params = $database->getParams();
        return ($params['primary'] ?? []) + $params;
    }

    /**
     * By name, since PDO's numbers for them depend on how PHP was built.
     *
     * @param array<array-key, mixed> $attributes
     * @return array<string, mixed>
     */
    private static function mysqlTls(array $attributes): array
    {
        $options = [];
        foreach (['ssl_ca', 'ssl_cert', 'ssl_key', 'ssl_verify_server_cert'] as $name) {
            $constant = (PHP_VERSION_ID >= 80400 ? 'Pdo\Mysql::ATTR_' : 'PDO::MYSQL_ATTR_') . strtoupper($name);
            $options[$name] = defined($constant) ? $attributes[(int) constant($constant)] ?? null : null;
        }
        return $options;
    }
}
