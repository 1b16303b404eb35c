<?php

declare(strict_types=1);

namespace mexti\Symfony\DependencyInjection;

use Symfony\Component\Config\Definition\Builder\ArrayNodeDefinition;
use Symfony\Component\Config\Definition\Builder\TreeBuilder;
use Symfony\Component\Config\Definition\ConfigurationInterface;

final class Configuration implements ConfigurationInterface
{
    public function getConfigTreeBuilder(): TreeBuilder
    {
        $tree = new TreeBuilder('mexti');
        /** @var ArrayNodeDefinition $root */
        $root = $tree->getRootNode();
        $options = $root->children();
        $options->scalarNode('store')->defaultValue('%env(default::MEXTI_STORE)%')
            ->info('Without one, it is Doctrine\'s PostgreSQL or MySQL, or else var/mexti.db.');
        $options->scalarNode('connection')->defaultNull()
            ->info('The name of a connection of Doctrine\'s. Null is the default one.');
        $options->scalarNode('namespace')->defaultValue('default')
            ->info('Keeps apart the applications that share a store.');
        $options->floatNode('lease')->defaultValue(30.0)
            ->info('Seconds within which a dead worker is noticed.');
        $options->scalarNode('lock')->defaultNull()
            ->info('A Redis URL. With it, the LockFactory makes locks that last as long as their process.');

        $dashboard = $options->arrayNode('dashboard')->addDefaultsIfNotSet()->children();
        $dashboard->scalarNode('role')->defaultValue('ROLE_MEXTI')
            ->info('What a user must be granted, outside the environment "dev".');
        $dashboard->booleanNode('read_only')->defaultFalse();
        return $tree;
    }
}
