<?php

declare(strict_types=1);

namespace mexti\Symfony\DependencyInjection;

use mexti\Symfony\Messenger\CrashListener;
use Symfony\Component\DependencyInjection\Compiler\CompilerPassInterface;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\Lock\LockFactory;

/** Joins the bundle's services to those of the FrameworkBundle. */
final class MextiPass implements CompilerPassInterface
{
    private const FAILURE_LISTENER = 'messenger.failure.send_failed_message_to_failure_transport_listener';

    public function process(ContainerBuilder $container): void
    {
        if ($container->hasDefinition(CrashListener::class) && $container->hasDefinition(self::FAILURE_LISTENER)) {
            $failureTransports = $container->getDefinition(self::FAILURE_LISTENER)->getArgument(0);
            $container->getDefinition(CrashListener::class)->setArguments([$failureTransports]);
        }
        if ($container->hasDefinition('mexti.lock_factory')) {
            $container->setAlias('lock.factory', 'mexti.lock_factory');
            $container->setAlias(LockFactory::class, 'mexti.lock_factory');
        }
    }
}
