<?php

namespace App;

use Illuminate\Foundation\Http\Kernel;
use Illuminate\Session\Middleware\StartSession;

class HttpKernel extends Kernel
{
    protected $middlewareGroups = ['web' => [StartSession::class, VerifyCsrfToken::class]];
}
