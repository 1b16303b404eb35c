<?php

require_once __DIR__ . '/RedisServer.php';

/** A master named "main", its replica and two sentinels, either of which can fail it over. */
final class SentinelServers
{
    public $url;
    public $servers;
    public $sentinels;

    public function __construct(...$options)
    {
        $master = new RedisServer(...$options);
        $replica = new RedisServer('--replicaof', '127.0.0.1', $master->port, ...$options);
        $this->servers = [$master, $replica];
        eventually(fn () => $replica->info('master_link_status') === 'up');
        // If both stood for election at once, each would vote for itself, perhaps again and again.
        $later = 'sentinel down-after-milliseconds main 5000';
        $this->sentinels = [self::watch($master->port), self::watch($master->port, $later)];
        eventually(fn () => str_contains($this->ask('REPLICAS'), "master-link-status\nok"));
        $ports = array_column($this->sentinels, 'port');
        $this->url = "redis+sentinel://127.0.0.1:$ports[0],127.0.0.1:$ports[1]/main";
    }

    /** A sentinel for the master at that port. The lines go into its file. */
    public static function watch($port, ...$lines)
    {
        file_put_contents($file = scratch(bin2hex(random_bytes(4)) . '.conf'), implode("\n", [
            "sentinel monitor main 127.0.0.1 $port 1",
            'sentinel down-after-milliseconds main 1500',
            'sentinel failover-timeout main 2000',
            ...$lines,
        ]) . "\n");
        return new RedisServer($file, '--sentinel');
    }

    /** The one that the first sentinel names. */
    public function master()
    {
        $port = explode("\n", $this->ask('GET-MASTER-ADDR-BY-NAME'))[1];
        return array_column($this->servers, null, 'port')[$port];
    }

    /** Waits until the replica has all that the master has now. */
    public function replicate()
    {
        $offset = $this->master()->info('master_repl_offset');
        eventually(fn () => min(array_map(fn ($each) => $each->info('master_repl_offset'), $this->servers)) >= $offset);
    }

    /** Promotes the replica while the master is alive, and waits until the first sentinel names it. */
    public function failOver()
    {
        $old = $this->master();
        eventually(fn () => $this->ask('FAILOVER') === 'OK');
        eventually(fn () => $this->master() !== $old);
    }

    private function ask($command)
    {
        return $this->sentinels[0]->cli('SENTINEL', $command, 'main');
    }
}
