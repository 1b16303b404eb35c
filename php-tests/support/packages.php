<?php

/**
 * For a test's SKIPIF section: it is named as not run where the system has no such Debian package.
 * If the package exists and is not installed, the test runs, and fails.
 */
function needs_package($name)
{
    exec(escapeshellarg(__DIR__ . '/../../scripts/unpackaged') . " $name", $output, $status);
    if ($status === 0) {
        exit("skip not run, since this system has no package $name");
    }
}
