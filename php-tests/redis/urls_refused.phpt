--TEST--
A URL that could mean two things is refused, and is not quoted
--FILE--
<?php

use mexti\Lock;

require __DIR__ . '/../support/bootstrap.php';

$causes = [
    'redis://hunter2/1?db=2' => 'it has two different database numbers',
    'redis://hunter2?db=1&database=2' => 'it has two different database numbers',
    'redis://hunter2?db=-1' => 'invalid database number',
    'redis://:hunter2@h?password=other' => 'it has two different passwords',
    'redis://a:hunter2@h?username=b' => 'it has two different users',
    'redis://:12?hunter2@h' => 'a /, ? or # in its password must be percent-encoded',
    'redis://:hunter2@a,b' => 'with several hosts it must begin with redis+sentinel:// or redis+cluster://',
    'redis://:hunter2@a?port=6380' => 'its server must stand before the ?, not in an option',
    'redis+sentinel://:hunter2@a,b' => "the master's name must follow the sentinels*",
    'redis+sentinel://a/hunter2?redis_sentinel=other' => 'it has two different names for the master',
    'redis+cluster://:hunter2@a/1' => 'a cluster has only database 0',
    'redis+cluster://a?redis_sentinel=hunter2' => "it can't name both sentinels and a cluster",
    'rediss://h?ssl[verify_peer]=hunter2' => 'ssl[verify_peer] must be 1 or 0',
    'rediss://h?ssl[cafile]=hunter2%00' => 'ssl[cafile] must not contain a null byte',
    'redis://:hunter2%ff@h' => 'it is not valid UTF-8 once it is decoded',
    'redis://:hunter2@' => 'its scheme, host or port is not valid*',
    "redis://:hunter2@a\0b" => 'its scheme, host or port is not valid*',
];
foreach ($causes as $url => $cause) {
    $error = throws(ValueError::class, "*(\$url) must be a redis://* URL: $cause", fn () => Lock::redis($url, 'a'));
    same(false, str_contains($error->getMessage(), 'hunter2'));
}

echo 'ok';
?>
--EXPECT--
ok
