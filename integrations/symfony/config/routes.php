<?php

declare(strict_types=1);

use mexti\Symfony\DashboardController;
use Symfony\Component\Routing\Loader\Configurator\RoutingConfigurator;

return static function (RoutingConfigurator $routes): void {
    $routes->add('mexti', '/{page}')
        ->controller(DashboardController::class)
        ->defaults(['page' => ''])
        ->requirements(['page' => '.*'])
        ->methods(['GET', 'POST']);
};
