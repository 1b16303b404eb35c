<?php

namespace App;

use Symfony\Component\Security\Core\Authorization\AuthorizationCheckerInterface;

class RoleInHeader implements AuthorizationCheckerInterface
{
    public function isGranted($attribute, $subject = null): bool
    {
        return $attribute === ($_SERVER['HTTP_X_ROLE'] ?? null);
    }
}
