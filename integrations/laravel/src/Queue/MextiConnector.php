<?php

declare(strict_types=1);

namespace mexti\Laravel\Queue;

use Illuminate\Queue\Connectors\ConnectorInterface;
use mexti\Laravel\Store;

final class MextiConnector implements ConnectorInterface
{
    public function __construct(private readonly Store $store)
    {
    }

    /** @param array<array-key, mixed> $config */
    public function connect(array $config): MextiQueue
    {
        return new MextiQueue(
            $this->store,
            (string) ($config['queue'] ?? 'default'),
            (bool) ($config['after_commit'] ?? false),
        );
    }
}
