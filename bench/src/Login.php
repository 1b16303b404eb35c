<?php

declare(strict_types=1);

namespace mexti\Bench;

final class Login
{
    /** @param list<string> $roles */
    public function __construct(public int $expires, public int $user, public array $roles)
    {
    }
}
