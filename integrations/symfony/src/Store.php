<?php

declare(strict_types=1);

namespace mexti\Symfony;

use Closure;
use Doctrine\DBAL\Connection;
use Doctrine\DBAL\Connections\PrimaryReadReplicaConnection;
use Doctrine\DBAL\Exception as DoctrineException;
use InvalidArgumentException;
use mexti\Scheduler;
use mexti\StoreException;
use PDO;
use PDOException;
use RuntimeException;
use SensitiveParameter;
use ValueError;

/** Where the application keeps its messages, and the two ways there: the scheduler's connection, and Doctrine's. */
final class Store
{
    /** The SQLSTATE of PostgreSQL, and of MySQL. */
    private const NO_SUCH_TABLE = ['42P01', '42S02'];

    private ?Scheduler $scheduler = null;

    private readonly string $url;

    /** Null unless it leads to the store. */
    private readonly ?Connection $database;

    /** @param string $file The store if there is neither a URL nor PostgreSQL or MySQL. */
    public function __construct(
        #[SensitiveParameter] ?string $url,
        ?Connection $database,
        string $file,
        private readonly string $namespace,
        private readonly float $lease,
    ) {
        $url = trim($url ?? '');
        if ($url === '') {
            $url = $database ? DatabaseUrl::of($database) : null;
            $isShared = $url !== null;
        } else {
            $isShared = $database && DatabaseUrl::leadsTo($url, $database);
        }
        $this->url = $url ?? "sqlite:$file";
        $this->database = $database && $isShared && DatabaseUrl::isPdo($database) ? $database : null;
    }

    public static function requireExtension(): void
    {
        if (version_compare((string) phpversion('mexti'), '0.2.0', '<')) {
            throw new RuntimeException(sprintf(
                'mexti/symfony needs the extension mexti 0.2 or later, which this PHP (%s, %s) has not loaded. '
                . 'Install it, add "extension=mexti" to php.ini, and restart PHP.',
                PHP_VERSION,
                PHP_SAPI,
            ));
        }
    }

    /** It has a connection of its own, which is no part of any transaction. */
    public function scheduler(): Scheduler
    {
        return $this->scheduler ??= $this->open();
    }

    /**
     * Makes a call as part of Doctrine's transaction, if the store is its database.
     *
     * @template T
     * @param Closure(Scheduler): T $call
     * @return T
     */
    public function inTransaction(Closure $call): mixed
    {
        $database = $this->database;
        if ($database === null) {
            return $call($this->scheduler());
        }
        try {
            return $call($this->through($database));
        } catch (StoreException $e) {
            return $this->mend($database, $e) ? $call($this->through($database)) : throw $e;
        }
    }

    public function makeTables(): void
    {
        // The first write over a scheduler's own connection makes them.
        $this->open()->cancel('mexti', 'none');
    }

    private function open(): Scheduler
    {
        self::requireExtension();
        try {
            return new Scheduler($this->url, $this->namespace, $this->lease);
        } catch (ValueError $e) {
            throw new InvalidArgumentException(
                "Check MEXTI_STORE and the settings under \"mexti\", or else DATABASE_URL: {$e->getMessage()}",
                previous: $e,
            );
        }
    }

    /** Doctrine has another PDO after each close(). */
    private function through(Connection $database): Scheduler
    {
        if ($database instanceof PrimaryReadReplicaConnection) {
            $database->ensureConnectedToPrimary();
        }
        /** @var PDO $pdo */
        $pdo = $database->getNativeConnection();
        return $this->scheduler()->through($pdo);
    }

    /** Removes the cause of a failure if it can, and says whether the call can be repeated. */
    private function mend(Connection $database, StoreException $failure): bool
    {
        $cause = $failure->getPrevious();
        if ($cause instanceof PDOException && in_array($cause->errorInfo[0] ?? null, self::NO_SUCH_TABLE, true)) {
            $this->makeTables();
            return !$database->isTransactionActive();
        }
        if ($database->isTransactionActive()) {
            return false;
        }
        try {
            $database->executeQuery('SELECT 1');
            return false;
        } catch (DoctrineException) {
            // The connection is lost, and Doctrine opens another when it next needs one.
            $database->close();
            return true;
        }
    }
}
