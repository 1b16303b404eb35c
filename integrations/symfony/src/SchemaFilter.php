<?php

declare(strict_types=1);

namespace mexti\Symfony;

use Doctrine\DBAL\Schema\AbstractAsset;

/** Hides the store's tables and sequences from Doctrine, whose migrations would offer to drop them. */
final class SchemaFilter
{
    public function __invoke(string|AbstractAsset $asset): bool
    {
        return !preg_match('/(^|\.)mexti_/', is_string($asset) ? $asset : $asset->getName());
    }
}
