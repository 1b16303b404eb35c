<?php

namespace mexti;

/** The pages of `mexti serve`, for an application to mount behind its own login. It has none itself. */
final class Dashboard
{
    /**
     * @param string $base The path under which it is mounted, such as `/admin/mexti`.
     * @param bool $readOnly Whether it refuses every action.
     * @throws \ValueError If `$base` is not a path.
     */
    public function __construct(Scheduler $scheduler, string $base = '/', bool $readOnly = false)
    {
    }

    /**
     * Answers a GET, HEAD or POST request for the base or any path below it. A request that it refuses, and a store
     * that is down, get a page that says so. Times are shown in the script's default time zone.
     *
     * @param string $uri The path and the query as they were sent, as in `$_SERVER['REQUEST_URI']`.
     * @param array<string, string|list<string|null>> $headers The request's, in any letter case. An action needs them,
     *     to know that it comes from the dashboard's own page.
     * @param string $body As it was sent.
     * @return array{int, array<string, string>, string} The status, the headers and the body.
     */
    public function respond(string $method, string $uri, array $headers = [], string $body = ''): array
    {
    }
}
