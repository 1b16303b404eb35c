<?php

/** Code that ends a script, and the exit status that it leaves. */

const ENDINGS = [
    'exit(3)' => 3,
    '@trigger_error("the end", E_USER_ERROR)' => 255,
    'ini_set("memory_limit", "16M"); str_repeat("x", UNDER_VALGRIND ? PHP_INT_MAX : 1 << 25)' => 255,
];
