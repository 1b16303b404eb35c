<?php

/** Each page and each action, in a browser. */

use mexti\Scheduler;

require __DIR__ . '/../dashboard/dashboard.php';
require __DIR__ . '/../support/Browser.php';

const MARKUP = '<img src=x onerror=alert(1)>';

/** Fills a store, and gives `mexti run` with a worker for it. */
function shop($store, $environment = [])
{
    let_fail($store, 'mail', [MARKUP => [0, MARKUP], 'b' => 0, 'c' => 0, 'd' => 0], MARKUP);
    (new Scheduler($store))->at('mail', 'later', time() + 9999);
    $export = var_export('for n in $(seq 300); do echo part $n; sleep 0.3; done', true);
    $file = app_file($store, "\$s->cron('export', '@yearly', new Command($export))");
    return new Server(['run', $file], $environment);
}

function tour(Browser $browser, $url, $store)
{
    $scheduler = new Scheduler($store);
    $browser->open($url);
    $browser->sees('h1', '1 task needs attention');
    // The style sheet has come, and so has the script, which alone drops what an action has said from the address.
    same('flex', $browser->run('return getComputedStyle(document.querySelector("header")).display'));
    $browser->click('Week');
    $browser->sees('.failures strong', '4');

    $browser->click('export', '#tasks');
    $browser->click('Trigger…');
    $browser->click('Run it now');
    $browser->sees('#said', 'Triggered.*');
    same('?task=export', $browser->run('return location.search'));
    eventually(fn () => $scheduler->running());
    $browser->click('export', 'header');
    $browser->click('Watch it run');
    $browser->sees('#output pre', 'part 1 *');
    $browser->click('Kill…');
    $browser->click('Kill the run');
    $browser->sees('#reason pre', '*killed*');

    $browser->click('mexti', 'header');
    $browser->click('mail', '#tasks');
    $browser->click('Pause');
    same(true, $scheduler->status()['mail']['paused']);
    $browser->click('Resume');
    $browser->click('Failures', '#history');
    $browser->click(MARKUP);
    $browser->sees('#trace pre', '*' . MARKUP . '*');
    $browser->click('See the entry');
    $browser->sees('#payload pre', "'" . MARKUP . "'");
    $browser->click('Retry now');
    $browser->sees('#said', 'Entry ' . MARKUP . ' is due now.');

    $browser->focus('#find [name=id]');
    $browser->leaveBy(fn () => $browser->press("b\n"));
    $browser->run('document.querySelector("#time").value = "2090-01-02T03:04:05"');
    $browser->click('Move');
    same('2090-01-02T03:04:05', $scheduler->dueAt('mail', 'b')->format('Y-m-d\TH:i:s'));
    $browser->click('Cancel…');
    $browser->click('Cancel the entry');
    $browser->click('See all', '#failed');
    $browser->click('Retry all…');
    $browser->click('Retry all');
    $browser->sees('#said', '2 failed entries are due again.');
    $browser->click('See all', '#waiting');
    $browser->sees('h1', 'Waiting entries 4');
    same([4, 0, 0], counts($scheduler, 'mail'));
    same([], $browser->complaints());
}

/** Takes the settings of its servers, and gives their ports. */
function nginx(...$servers)
{
    $listeners = array_map(fn () => stream_socket_server('tcp://127.0.0.1:0'), $servers);
    $ports = array_map(RedisServer::portOf(...), $listeners);
    array_map('fclose', $listeners);
    $blocks = implode(array_map(fn ($server, $port) => "server { listen 127.0.0.1:$port; $server }", $servers, $ports));
    $paths = implode(preg_replace('/.+/', '${0}_temp_path $0;', ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']));
    $config = "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; $paths $blocks }";
    $nginx = unpacked('nginx', '/usr/sbin/nginx');
    new Script([$nginx, '-p', scratch(''), '-e', 'nginx.log', '-c', put_file('nginx.conf', $config)]);
    eventually(fn () => @stream_socket_client('tcp://127.0.0.1:' . end($ports)));
    return $ports;
}
