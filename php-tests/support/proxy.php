<?php

/**
 * Stands between clients and the server at the port $argv[1], and prints its own port. Each line of its input is an
 * order: a number of seconds by which to delay answers, or "cut" to hang up at each answer to a script. Two orders act
 * once: "mute" drops all that comes later on the connections of now, and "count" prints the round trips since the last.
 */

[$address, $noDelay] = ["tcp://127.0.0.1:$argv[1]", stream_context_create(['socket' => ['tcp_nodelay' => true]])];
$listener = stream_socket_server('tcp://127.0.0.1:0', context: $noDelay);
echo explode(':', stream_socket_get_name($listener, false))[1], "\n";
[$order, $streams, $peers, $isServer, $hasScript, $waiting] = ['0', [], [], [], [], []];
[$muted, $isAsking, $trips] = [[], [], 0];
while (true) {
    [$ready, $none] = [[STDIN, $listener, ...$streams], null];
    stream_select($ready, $none, $none, 0, $waiting ? 1000 : 500_000);
    foreach ($ready as $stream) {
        $id = (int) $stream;
        if ($stream === STDIN) {
            $line = fgets(STDIN) ?: exit;
            echo $line === "count\n" ? "$trips\n" : $line;
            match ($line) {
                "count\n" => $trips = 0,
                "mute\n" => $muted = $streams,
                default => $order = $line,
            };
        } elseif ($stream === $listener) {
            [$client, $server] = [stream_socket_accept($listener), @stream_socket_client($address, context: $noDelay)];
            if (!$server) {
                fclose($client);
                continue;
            }
            $streams += [(int) $client => $client, (int) $server => $server];
            $peers += [(int) $client => $server, (int) $server => $client];
            $isServer[(int) $server] = true;
        } elseif (isset($streams[$id])) {
            [$bytes, $peer] = [(string) @stream_socket_recvfrom($stream, 1 << 20), $peers[$id]];
            if ($bytes === '' || $order === "cut\n" && ($hasScript[(int) $peer] ?? false)) {
                unset($streams[$id], $streams[(int) $peer], $peers[$id], $peers[(int) $peer]);
                array_map(fn ($each) => @stream_socket_shutdown($each, STREAM_SHUT_RDWR), [$stream, $peer]);
            } elseif (isset($muted[$id])) {
                continue;
            } elseif (isset($isServer[$id])) {
                $waiting[] = [microtime(true) + (float) $order, $peer, $bytes];
            } else {
                $hasScript[$id] = str_contains($bytes, 'EVAL');
                [$trips, $isAsking[$id]] = [$trips + (int) empty($isAsking[$id]), true];
                @fwrite($peer, $bytes);
            }
        }
    }
    while ($waiting && $waiting[0][0] <= microtime(true)) {
        $isAsking[(int) $waiting[0][1]] = false;
        @fwrite(...array_slice(array_shift($waiting), 1));
    }
}
