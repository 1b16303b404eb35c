<?php

return [
    'driver' => 'array', 'lifetime' => 120, 'expire_on_close' => false, 'encrypt' => false, 'lottery' => [0, 1],
    'cookie' => 'session', 'path' => '/', 'domain' => null,
];
