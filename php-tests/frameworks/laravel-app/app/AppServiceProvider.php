<?php

namespace App;

use Illuminate\Auth\GenericUser;
use Illuminate\Support\Facades\Auth;
use Illuminate\Support\ServiceProvider;

class AppServiceProvider extends ServiceProvider
{
    public function register()
    {
        // It loads the cached routes, as an application's own would.
        $this->app->register(\Illuminate\Foundation\Support\Providers\RouteServiceProvider::class);
    }

    public function boot()
    {
        $user = fn ($name) => $name ? new GenericUser(['id' => 1, 'is_admin' => $name === 'admin']) : null;
        Auth::viaRequest('header', fn ($request) => $user($request->header('X-User')));
        if (is_file(base_path('boot.php'))) {
            require base_path('boot.php');
        }
    }
}
