<?php

declare(strict_types=1);

namespace mexti\Symfony\DependencyInjection;

use Doctrine\DBAL\Connection;
use mexti\Scheduler;
use mexti\Symfony\DashboardController;
use mexti\Symfony\LockStore;
use mexti\Symfony\Messenger\CrashListener;
use mexti\Symfony\Messenger\Intake;
use mexti\Symfony\Messenger\MextiTransportFactory;
use mexti\Symfony\SchemaFilter;
use mexti\Symfony\Store;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\DependencyInjection\ContainerInterface;
use Symfony\Component\DependencyInjection\Extension\Extension;
use Symfony\Component\DependencyInjection\Reference;
use Symfony\Component\Lock\LockFactory;
use Symfony\Component\Messenger\Transport\TransportFactoryInterface;

final class MextiExtension extends Extension
{
    /** @param array<array-key, mixed> $configs */
    public function load(array $configs, ContainerBuilder $container): void
    {
        $config = $this->processConfiguration(new Configuration(), $configs);
        $connection = $config['connection'];

        $container->register(Store::class)->setArguments([
            $config['store'],
            $connection === null
                ? self::optional(Connection::class)
                : new Reference("doctrine.dbal.{$connection}_connection"),
            '%kernel.project_dir%/var/mexti.db',
            $config['namespace'],
            $config['lease'],
        ]);
        $container->register(Scheduler::class)->setFactory([new Reference(Store::class), 'scheduler']);
        $container->register(SchemaFilter::class)
            ->addTag('doctrine.dbal.schema_filter', $connection === null ? [] : ['connection' => $connection]);
        $container->register(DashboardController::class)->setPublic(true)->setArguments([
            new Reference(Store::class),
            self::optional('router'),
            self::optional('security.authorization_checker'),
            '%kernel.environment%',
            $config['dashboard']['role'],
            $config['dashboard']['read_only'],
        ]);

        if (interface_exists(TransportFactoryInterface::class)) {
            $this->loadMessenger($container);
        }
        if ($config['lock'] !== null) {
            $container->register(LockStore::class)->setArguments([$config['lock'], $config['lease']]);
            $container->register('mexti.lock_factory', LockFactory::class)
                ->setArguments([new Reference(LockStore::class)]);
        }
    }

    private function loadMessenger(ContainerBuilder $container): void
    {
        $container->register(Intake::class)->addTag('kernel.event_subscriber');
        $container->register(CrashListener::class)->addTag('kernel.event_subscriber');
        $container->register(MextiTransportFactory::class)
            ->setArguments([new Reference(Store::class), new Reference(Intake::class)])
            ->addTag('messenger.transport_factory');
    }

    private static function optional(string $service): Reference
    {
        return new Reference($service, ContainerInterface::NULL_ON_INVALID_REFERENCE);
    }
}
