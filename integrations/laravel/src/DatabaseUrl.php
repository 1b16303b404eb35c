<?php

declare(strict_types=1);

namespace mexti\Laravel;

use Illuminate\Database\Connection;
use Illuminate\Support\Arr;

/** Says where a connection of Laravel's leads, in the form that the Scheduler takes. */
final class DatabaseUrl
{
    private const OPTIONS = [
        'host', 'port', 'unix_socket', 'database', 'username', 'password',
        'sslmode', 'sslrootcert', 'sslcert', 'sslkey',
    ];

    /** Null unless it is PostgreSQL or MySQL. */
    public static function of(Connection $database): ?string
    {
        $driver = $database->getDriverName();
        if (!in_array($driver, ['pgsql', 'mysql', 'mariadb'], true)) {
            return null;
        }
        $config = $database->getConfig();
        $config['host'] = Arr::first(Arr::wrap($config['host'] ?? null));
        $options = Arr::only($config, self::OPTIONS);
        if ($driver === 'pgsql') {
            $options['search_path'] = implode(',', Arr::wrap($config['search_path'] ?? $config['schema'] ?? null));
        } else {
            $options += self::mysqlTls($config['options'] ?? []);
            if ($config['host'] === 'localhost' && empty($config['unix_socket'])) {
                // To PDO, that name means the socket.
                $options['unix_socket'] = ini_get('pdo_mysql.default_socket') ?: null;
            }
        }
        return "$driver://?" . http_build_query($options, '', '&', PHP_QUERY_RFC3986);
    }

    /** Whether the URL names the host, port and database of this connection. */
    public static function leadsTo(string $url, Connection $database): bool
    {
        $parts = parse_url(trim($url)) ?: [];
        $usualPort = $database->getDriverName() === 'pgsql' ? 5432 : 3306;
        return self::of($database) !== null
            && in_array($parts['host'] ?? null, Arr::wrap($database->getConfig('host')), true)
            && ($parts['port'] ?? $usualPort) === (int) ($database->getConfig('port') ?: $usualPort)
            && rawurldecode($parts['path'] ?? '') === '/' . $database->getDatabaseName();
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
