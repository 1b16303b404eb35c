<?php

declare(strict_types=1);

namespace mexti\Bench;

use mexti\KeyNode;

/** The array keeps this from being a node that the cycle collector can ignore. */
final class LoginNode extends KeyNode
{
    /** @param list<string> $roles */
    public function __construct(int $expires, public int $user, public array $roles)
    {
        parent::__construct($expires);
    }
}
