<?php

require_once __DIR__ . '/RedisServer.php';

/** A cluster of three masters. Its URL names only the first two. */
final class ClusterServers
{
    public $url;
    public $nodes = [];

    private $options;

    public function __construct(...$options)
    {
        $this->options = $options;
        foreach ([[0, 5460], [5461, 10922], [10923, 16383]] as $index => $slots) {
            $this->addNode($index + 1)->cli('CLUSTER', 'ADDSLOTSRANGE', ...$slots);
        }
        array_map(fn ($node) => eventually(fn () => self::isUp($node)), $this->nodes);
        $this->url = "redis+cluster://127.0.0.1:{$this->nodes[0]->port},127.0.0.1:{$this->nodes[1]->port}";
    }

    /** The master that has the keys with a tag such as "{mail}". */
    public function owner($tag)
    {
        $answer = end($this->nodes)->cli('EXISTS', $tag);
        $isMoved = preg_match('/^MOVED \d+ .*:(\d+)/', $answer, $match);
        return $isMoved ? array_column($this->nodes, null, 'port')[$match[1]] : end($this->nodes);
    }

    /** Moves the slot of a tag such as "{mail}" to the next master, key by key, and calls $between at each step. */
    public function migrate($tag, $between)
    {
        $from = $this->owner($tag);
        $to = $this->nodes[(array_search($from, $this->nodes, true) + 1) % 3];
        $slot = $from->cli('CLUSTER', 'KEYSLOT', $tag);
        same('OK', $to->cli('CLUSTER', 'SETSLOT', $slot, 'IMPORTING', $from->cli('CLUSTER', 'MYID')));
        same('OK', $from->cli('CLUSTER', 'SETSLOT', $slot, 'MIGRATING', $id = $to->cli('CLUSTER', 'MYID')));
        for ($between(); ($key = $from->cli('CLUSTER', 'GETKEYSINSLOT', $slot, 1)) !== ''; $between()) {
            $from->cli('MIGRATE', '127.0.0.1', $to->port, $key, 0, 5000);
        }
        array_map(fn ($node) => $node->cli('CLUSTER', 'SETSLOT', $slot, 'NODE', $id), [$to, ...$this->nodes]);
    }

    /** Gives a master a replica, and waits until that has its data and is known to all. */
    public function addReplica($master)
    {
        [$replica, $id] = [$this->addNode(0), $master->cli('CLUSTER', 'MYID')];
        eventually(fn () => $replica->cli('CLUSTER', 'REPLICATE', $id) === 'OK');
        eventually(fn () => $replica->info('master_link_status') === 'up');
        foreach ($this->nodes as $node) {
            eventually(fn () => self::isUp($node) && str_contains($node->cli('CLUSTER', 'NODES'), "slave $id"));
        }
        return $replica;
    }

    private static function isUp($node)
    {
        return preg_match('/cluster_state:ok.*cluster_slots_assigned:16384/s', $node->cli('CLUSTER', 'INFO'));
    }

    private function addNode($epoch)
    {
        $bus = RedisServer::freePort();
        $node = new RedisServer(
            ...['--cluster-enabled', 'yes', '--cluster-port', $bus, '--cluster-config-file', "nodes-$bus.conf"],
            ...['--cluster-node-timeout', 1500, ...$this->options]
        );
        $node->cli('CLUSTER', 'SET-CONFIG-EPOCH', $epoch);
        array_map(fn ($other) => $other->cli('CLUSTER', 'MEET', '127.0.0.1', $node->port, $bus), $this->nodes);
        return $this->nodes[] = $node;
    }
}
