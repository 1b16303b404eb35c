<?php

declare(strict_types=1);

namespace mexti\Symfony;

use mexti\Dashboard;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\Response;
use Symfony\Component\HttpKernel\Exception\AccessDeniedHttpException;
use Symfony\Component\Routing\Generator\UrlGeneratorInterface;
use Symfony\Component\Security\Core\Authorization\AuthorizationCheckerInterface;

/** Shows the dashboard in the environment "dev", and elsewhere to those who are granted the role. */
final class DashboardController
{
    public function __construct(
        private readonly Store $store,
        private readonly UrlGeneratorInterface $router,
        private readonly ?AuthorizationCheckerInterface $security,
        private readonly string $environment,
        private readonly string $role,
        private readonly bool $isReadOnly,
    ) {
    }

    public function __invoke(Request $request): Response
    {
        if ($this->environment !== 'dev' && !$this->security?->isGranted($this->role)) {
            throw new AccessDeniedHttpException("The dashboard of mexti is for users with the role $this->role.");
        }
        // Behind a trusted proxy, these are the address and the host that the browser has.
        $path = $request->getBaseUrl() . $request->getPathInfo();
        $uri = rtrim("$path?{$request->server->get('QUERY_STRING')}", '?');
        /** @var array<string, list<string|null>> $headers */
        $headers = ['host' => [$request->getHttpHost()]] + $request->headers->all();
        unset($headers['x-forwarded-prefix']);

        $base = $this->router->generate('mexti');
        $dashboard = new Dashboard($this->store->scheduler(), $base, $this->isReadOnly);
        $form = (string) $request->getContent();
        [$status, $headers, $body] = $dashboard->respond($request->getRealMethod(), $uri, $headers, $form);
        return new Response($body, $status, $headers);
    }
}
