<?php

/** A web request that sets one entry. It prints the seconds that this took, from connecting to letting go. */

declare(strict_types=1);

$store = file_get_contents(dirname(php_ini_loaded_file()) . '/store');
$began = hrtime(true);
(new mexti\Scheduler($store))->at('end', mt_rand(), time() + 3600, ['order' => 1]);
echo (hrtime(true) - $began) / 1e9;
