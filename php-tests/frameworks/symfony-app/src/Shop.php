<?php

namespace App;

use Doctrine\DBAL\Configuration;
use Doctrine\DBAL\Connection;
use Doctrine\DBAL\DriverManager;
use Symfony\Component\Messenger\MessageBusInterface;

/** The handler, and the services that tests use. */
class Shop
{
    public function __construct(public MessageBusInterface $bus, public Connection $db)
    {
    }

    public static function connect($url, $filters)
    {
        $parts = parse_url($url);
        $configuration = new Configuration();
        $configuration->setSchemaAssetsFilter(fn ($name) => !array_filter($filters, fn ($filter) => !$filter($name)));
        return DriverManager::getConnection($url ? [
            'driver' => "pdo_$parts[scheme]", 'host' => $parts['host'], 'port' => $parts['port'],
            'user' => $parts['user'], 'dbname' => substr($parts['path'], 1),
        ] : ['driver' => 'pdo_sqlite', 'memory' => true], $configuration);
    }

    /** Notes the message's name and how often it has been handled, and runs the code that it has for that time. */
    public function __invoke(Work $work)
    {
        file_put_contents($count = dirname(getenv('NOTES')) . '/handled-' . md5($work->name), '.', FILE_APPEND);
        $time = strlen(file_get_contents($count));
        note("$work->name $time");
        eval($work->times[$time - 1] ?? '');
    }
}
