<?php

namespace App;

use Symfony\Bundle\FrameworkBundle\Kernel\MicroKernelTrait;
use Symfony\Component\DependencyInjection\Compiler\CompilerPassInterface;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\DependencyInjection\Reference;

class Kernel extends \Symfony\Component\HttpKernel\Kernel implements CompilerPassInterface
{
    use MicroKernelTrait;

    public static function fromEnvironment()
    {
        return new self(getenv('APP_ENV') ?: 'prod', getenv('APP_ENV') === 'dev');
    }

    /** Debian has no DoctrineBundle, which collects the schema filters by this tag. */
    public function process(ContainerBuilder $container): void
    {
        $filters = array_keys($container->findTaggedServiceIds('doctrine.dbal.schema_filter'));
        $references = array_map(fn ($id) => new Reference($id), $filters);
        $container->getDefinition('doctrine.dbal.default_connection')->addArgument($references);
    }
}
