<?php

/** Code that ends a script, and the exit status that it leaves. Under valgrind PHP has no memory limit. */

define('ENDINGS', ['exit(3)' => 3, '@trigger_error("the end", E_USER_ERROR)' => 255] + (UNDER_VALGRIND ? [] : [
    'ini_set("memory_limit", "16M"); str_repeat("x", 1 << 25)' => 255,
]));
