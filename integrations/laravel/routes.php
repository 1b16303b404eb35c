<?php

declare(strict_types=1);

mexti\Laravel\DashboardController::route(app('router'));
