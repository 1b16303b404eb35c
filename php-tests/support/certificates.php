<?php

/** Makes NAME.pem and NAME.key in the scratch folder. It is self-signed unless the options name an authority. */
function certificate($name, $commonName, $options = '')
{
    $key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout $name.key";
    openssl("req -x509 -days 2 $key -out $name.pem -subj /CN=$commonName $options");
}

function openssl($arguments)
{
    exec('cd ' . scratch('') . " && openssl $arguments 2>&1", $output, $status);
    $status === 0 || fail(implode("\n", $output));
}

/** The options of a server that speaks TLS on a second port, with the certificate of that name. */
function tls_options($port, $name, $authorityOfClients = null)
{
    $clients = $authorityOfClients ? ['--tls-ca-cert-file', "$authorityOfClients.pem"] : ['--tls-auth-clients', 'no'];
    return ['--tls-port', $port, '--tls-cert-file', "$name.pem", '--tls-key-file', "$name.key", ...$clients];
}
