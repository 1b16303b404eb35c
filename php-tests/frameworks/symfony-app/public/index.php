<?php

require __DIR__ . '/../vendor/autoload.php';

App\Kernel::fromEnvironment()->handle(Symfony\Component\HttpFoundation\Request::createFromGlobals())->send();
