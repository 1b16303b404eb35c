<?php

/** Takes and gives up a free file lock n times. */

declare(strict_types=1);

use mexti\Lock;

$onFile = fn (Closure $run): Closure => function (int $n) use ($run): int {
    $taken = $run($n, $path = tempnam(sys_get_temp_dir(), 'mexti'));
    unlink($path);
    return $taken;
};

return array_map($onFile, [
    'Lock::file()' => function (int $n, string $path): int {
        for ($taken = $i = 0; $i < $n; $i++) {
            $taken += (int) ($lock = Lock::file($path))->acquire();
            $lock->release();
        }
        return $taken;
    },
    'fopen, flock, fclose' => function (int $n, string $path): int {
        for ($taken = $i = 0; $i < $n; $i++) {
            $taken += (int) flock($file = fopen($path, 'c'), LOCK_EX | LOCK_NB);
            fclose($file);
        }
        return $taken;
    },
]);
