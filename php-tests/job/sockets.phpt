--TEST--
Without inheritSockets the parent's sockets are dead in the task, and its ports are not held
--FILE--
<?php

use mexti\{Command, Job, Timer};

require __DIR__ . '/../support/bootstrap.php';

[$near, $far] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$file = fopen(__FILE__, 'r');
fwrite($far, 'row');
$task = fn () => print(json_encode([fread($near, 3), @fwrite($near, 'query'), fread($file, 5)]));
same('["",false,"<?php"]', (new Job($task, capture: true, inheritSockets: false))->run()->output);
same([false, 'row'], [is_readable_now($far), fread($near, 3)]);

(new Job(fn () => fwrite($near, 'by default')))->run();
same('by default', fread($far, 99));

$go = scratch('go');
foreach ([fn () => eventually(fn () => file_exists($go)), new Command("until test -e $go; do sleep 0.01; done")] as $task) {
    $address = 'tcp://' . stream_socket_get_name($server = stream_socket_server('tcp://127.0.0.1:0'), false);
    (new Job($task, inheritSockets: $task instanceof Command))->start();
    fclose($server);
    same(true, is_resource(stream_socket_server($address)));
}
touch($go);
Timer::loop();

echo 'ok';
?>
--EXPECT--
ok
