--TEST--
Prometheus takes /metrics
--FILE--
<?php

require __DIR__ . '/../dashboard/dashboard.php';

let_fail($store = 'sqlite:' . scratch('shop.db'), "a \"b\" \\ {c}\n\xff é", [1 => 0, 2 => time()]);
$server = new Server(['serve', app_file($store, '$s->cron("report", "@daily", fn () => null)')]);
[, $headers, $metrics] = $server->get('/metrics');
same('text/plain; version=0.0.4; charset=utf-8', $headers['content-type']);
like('*mexti_task_run_duration_seconds_count{task="a \"b\" \\\\ {c}\n\\\\xff é"} 2*', $metrics);

$promtool = unpacked('prometheus', '/usr/bin/promtool');
$check = fn ($text) => (new Script(['sh', '-c', '"$0" check metrics <"$1"', $promtool, put_file('metrics', $text)]))->result();
same('[0]', $check($metrics));
like('*parsing error*[1]', $check(str_replace('\"b\"', '"b"', $metrics)));

echo 'ok';
?>
--EXPECT--
ok
