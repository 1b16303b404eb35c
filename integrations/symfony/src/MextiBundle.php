<?php

declare(strict_types=1);

namespace mexti\Symfony;

use mexti\Symfony\DependencyInjection\MextiPass;
use Symfony\Component\DependencyInjection\ContainerBuilder;
use Symfony\Component\HttpKernel\Bundle\Bundle;

final class MextiBundle extends Bundle
{
    public function build(ContainerBuilder $container): void
    {
        $container->addCompilerPass(new MextiPass());
    }

    public function getPath(): string
    {
        return dirname(__DIR__);
    }
}
