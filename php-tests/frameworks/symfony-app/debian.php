<?php

$parts = ['Console', 'Dotenv', 'Lock', 'Messenger', 'Security/Core', 'Yaml'];
foreach (['Bundle/FrameworkBundle', ...preg_replace('/^/', 'Component/', $parts), '../Doctrine/DBAL'] as $name) {
    require_once "/usr/share/php/Symfony/$name/autoload.php";
}

function note($value)
{
    file_put_contents(getenv('NOTES'), json_encode($value) . "\n", FILE_APPEND);
}

/** Waits until the test has made a file of this name beside the notes. */
function wait_for($name)
{
    for ($end = time() + 100; !file_exists(dirname(getenv('NOTES')) . "/$name") && time() < $end;) {
        usleep(10_000);
    }
}
