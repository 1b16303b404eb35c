<?php

declare(strict_types=1);

namespace mexti\Laravel;

use Illuminate\Contracts\Auth\Access\Gate;
use Illuminate\Http\Request;
use Illuminate\Http\Response;
use Illuminate\Routing\Router;
use mexti\Dashboard;

/** Shows the dashboard in the environment "local", and elsewhere to those whom the gate "viewMexti" allows. */
final class DashboardController
{
    /** By the names of several releases. The dashboard's forms have no token, and it checks their origin itself. */
    private const TOKEN_CHECKS = [
        'Illuminate\Foundation\Http\Middleware\VerifyCsrfToken',
        'Illuminate\Foundation\Http\Middleware\ValidateCsrfToken',
        'Illuminate\Foundation\Http\Middleware\PreventRequestForgery',
    ];

    public static function route(Router $router): void
    {
        if (config('mexti.dashboard.path', 'mexti') === null) {
            return;
        }
        $route = $router->match(['GET', 'POST'], self::path() . '/{page?}', self::class);
        $route->where('page', '.*')->name('mexti')->withoutMiddleware(self::TOKEN_CHECKS);
        $route->middleware(config('mexti.dashboard.middleware', ['web']));
    }

    public function __invoke(Request $request, Gate $gate): Response
    {
        abort_unless(config('app.env') === 'local' || $gate->check('viewMexti'), 403);

        $base = $request->getBaseUrl() . self::path();
        $dashboard = new Dashboard(Store::current()->scheduler, $base, (bool) config('mexti.dashboard.read_only'));
        // Behind a trusted proxy, these are the address and the host that the browser has.
        $path = $request->getBaseUrl() . $request->getPathInfo();
        $uri = rtrim("$path?{$request->server->get('QUERY_STRING')}", '?');
        /** @var array<string, list<string|null>> $headers */
        $headers = ['host' => [$request->getHttpHost()]] + $request->headers->all();
        unset($headers['x-forwarded-prefix']);

        $form = (string) $request->getContent();
        [$status, $headers, $body] = $dashboard->respond($request->getRealMethod(), $uri, $headers, $form);
        return new Response($body, $status, $headers);
    }

    private static function path(): string
    {
        return '/' . trim((string) config('mexti.dashboard.path', 'mexti'), '/');
    }
}
