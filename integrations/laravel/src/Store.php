<?php

declare(strict_types=1);

namespace mexti\Laravel;

use Closure;
use Illuminate\Database\Connection;
use Illuminate\Database\DetectsLostConnections;
use Illuminate\Support\Facades\DB;
use InvalidArgumentException;
use mexti\Scheduler;
use mexti\StoreException;
use PDOException;
use RuntimeException;
use SensitiveParameter;
use ValueError;

/** Where the application keeps its jobs, and the two ways there: the scheduler's connection, and the application's. */
final class Store
{
    use DetectsLostConnections;

    /** The SQLSTATE of PostgreSQL, and of MySQL. */
    private const NO_SUCH_TABLE = ['42P01', '42S02'];

    /** It has a connection of its own, which is no part of any transaction. */
    public readonly Scheduler $scheduler;

    /** @param string|null $connection The name of the application's connection to the same database, if it has one. */
    private function __construct(
        #[SensitiveParameter] private readonly string $url,
        private readonly string $namespace,
        private readonly float $lease,
        private readonly ?string $connection,
    ) {
        $this->scheduler = $this->open($namespace);
    }

    /** The application's. */
    public static function current(): self
    {
        return app(self::class);
    }

    public static function fromConfig(): self
    {
        if (version_compare((string) phpversion('mexti'), '0.2.0', '<')) {
            throw new RuntimeException(sprintf(
                'mexti/laravel needs the extension mexti 0.2 or later, which this PHP (%s, %s) has not loaded. '
                . 'Install it, add "extension=mexti" to php.ini, and restart PHP.',
                PHP_VERSION,
                PHP_SAPI,
            ));
        }
        $name = (string) (config('mexti.connection') ?: config('database.default'));
        $isSetUp = config('mexti.connection') || config("database.connections.$name");
        $database = $isSetUp ? self::database($name) : null;
        $url = trim((string) config('mexti.store'));
        if ($url === '') {
            $url = $database ? DatabaseUrl::of($database) : null;
            $isShared = $url !== null;
        } else {
            $isShared = $database && DatabaseUrl::leadsTo($url, $database);
        }
        return new self(
            $url ?? 'sqlite:' . storage_path('app/mexti.db'),
            (string) config('mexti.namespace'),
            (float) config('mexti.lease'),
            $isShared ? $name : null,
        );
    }

    /**
     * Makes a call as part of the application's transaction, if the store is its database.
     *
     * @template T
     * @param Closure(Scheduler): T $call
     * @return T
     */
    public function inTransaction(Closure $call): mixed
    {
        if ($this->connection === null) {
            return $call($this->scheduler);
        }
        $database = self::database($this->connection);
        try {
            return $call($this->through($database));
        } catch (StoreException $e) {
            return $this->mend($database, $e) ? $call($this->through($database)) : throw $e;
        }
    }

    /** Does nothing unless the store is the application's database. */
    public function makeTables(): void
    {
        if ($this->connection !== null) {
            // The first write over a scheduler's own connection makes them.
            $this->open($this->namespace)->cancel('mexti', 'none');
        }
    }

    /** A scheduler for the package's own records, which status() and the dashboard of the application don't show. */
    public function aside(): Scheduler
    {
        return $this->open("$this->namespace.mutexes");
    }

    /** This does not connect. */
    private static function database(string $name): Connection
    {
        /** @var Connection */
        return DB::connection($name);
    }

    private function open(string $namespace): Scheduler
    {
        try {
            return new Scheduler($this->url, $namespace, $this->lease);
        } catch (ValueError $e) {
            throw new InvalidArgumentException(
                "Check MEXTI_STORE and config/mexti.php, or else the database's settings: {$e->getMessage()}",
                previous: $e,
            );
        }
    }

    /** Laravel has another PDO after each reconnect, and none after a disconnect. */
    private function through(Connection $database): Scheduler
    {
        if ($database->getRawPdo() === null) {
            $database->reconnect();
        }
        return $this->scheduler->through($database->getPdo());
    }

    /** Removes the cause of a failure if it can, and says whether the call can be repeated. */
    private function mend(Connection $database, StoreException $failure): bool
    {
        $cause = $failure->getPrevious();
        if (!$cause instanceof PDOException) {
            return false;
        }
        if (in_array($cause->errorInfo[0] ?? null, self::NO_SUCH_TABLE, true)) {
            $this->makeTables();
            return !$database->getPdo()->inTransaction();
        }
        if ($database->transactionLevel() === 0 && $this->causedByLostConnection($cause)) {
            $database->reconnect();
            return true;
        }
        return false;
    }
}
