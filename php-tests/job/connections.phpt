--TEST--
The parent's streams and connections stay open, and the task's own are closed
--FILE--
<?php

use mexti\{Job, JobStatus};

require __DIR__ . '/../support/bootstrap.php';

class Goodbye extends php_user_filter
{
    public function filter($in, $out, &$consumed, $closing): int
    {
        return PSFS_FEED_ME;
    }

    public function onClose(): void
    {
        file_put_contents($this->params, 'closed', FILE_APPEND);
    }
}

stream_filter_register('goodbye', Goodbye::class);
$connect = function ($name) {
    stream_filter_append($stream = fopen('php://memory', 'w'), 'goodbye', STREAM_FILTER_WRITE, scratch($name));
    return $stream;
};
$connection = $connect('parent');
[$near, $far] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
$result = (new Job(function () use (&$connection, &$near, $connect) {
    [$connection, $near] = [$connect('child'), null];
}))->run();
same([JobStatus::Completed, false], [$result->status, file_exists(scratch('parent'))]);
same(['closed', 2, 'hi'], [file_get_contents(scratch('child')), fwrite($near, 'hi'), fread($far, 2)]);
fclose($connection);

echo 'ok';
?>
--EXPECT--
ok
