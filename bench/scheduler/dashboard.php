<?php

/** What the dashboard's pages take among many tasks and entries, and what an open page costs a worker. */

declare(strict_types=1);

use mexti\Bench\Measure;
use mexti\Dashboard;
use mexti\GiveUp;
use mexti\Scheduler;

$runOnce = function (Scheduler $scheduler, int $runs): void {
    $scheduler->onFinish(function () use ($scheduler, &$runs): void {
        --$runs || $scheduler->stop();
    })->run();
};

return [
    // Each task has a failure in its history. Of the entries of "big" a tenth have failed, and a tenth are overdue.
    'fill' => function (string $store, int $tasks, int $entries) use ($runOnce): array {
        [$scheduler, $tenth] = [new Scheduler($store), intdiv($entries, 10)];
        foreach (['big', ...preg_replace('/^/', 'task-', range(2, $tasks))] as $task) {
            $scheduler->task($task, fn (): never => throw new GiveUp('It broke'), fork: false);
            $scheduler->atMany($task, array_fill(1, $task === 'big' ? $tenth : 1, 0));
        }
        $runOnce($scheduler, $tenth + $tasks - 1);
        $scheduler->atMany('big', (function () use ($tenth, $entries): Generator {
            for ($id = $tenth + 1; $id <= $entries; $id++) {
                yield $id => [time() + ($id <= 2 * $tenth ? -$id : 86_400 + $id), ['order' => $id]];
            }
        })());
        return ['entries' => $entries];
    },

    // The median milliseconds of each page.
    'pages' => function (string $store): array {
        $dashboard = new Dashboard(new Scheduler($store));
        preg_match('~href="(/run[^"]*)~', $dashboard->respond('GET', '/history?task=big')[2], $run);
        $pages = ['overview' => '/', 'run' => html_entity_decode($run[1]), 'metrics' => '/metrics'];
        foreach (['task', 'failed', 'waiting', 'history', 'entry', 'healthz'] as $page) {
            $pages[$page] = "/$page?task=big&id=1&last=day";
        }
        $time = function (string $uri) use ($dashboard): float {
            [$began, [$status, , $body]] = [hrtime(true), $dashboard->respond('GET', $uri)];
            $status === 200 || str_contains($body, 'stalled') || throw new RuntimeException("$uri: $status");
            return (hrtime(true) - $began) / 1e6;
        };
        return array_map(fn (string $uri): float => Measure::median(array_map($time, array_fill(0, 7, $uri))), $pages);
    },

    // As often as an open overview ever asks.
    'watch' => function (string $store, int $seconds): array {
        $dashboard = new Dashboard(new Scheduler($store));
        for ($pages = 0; $pages * 5 < $seconds; $pages++) {
            sleep($pages ? 5 : 2);
            $dashboard->respond('GET', '/');
        }
        return ['pages' => $pages];
    },

    // Setting the entries is not timed.
    'fire' => function (string $store, int $seconds) use ($runOnce): array {
        for ($end = time() + $seconds, $fired = $nanoseconds = 0; time() < $end; $fired += 20_000) {
            $scheduler = (new Scheduler($store))->task('end', fn (): bool => true, fork: false);
            $scheduler->atMany('end', array_fill(1, 20_000, 0));
            $began = hrtime(true);
            $runOnce($scheduler, 20_000);
            $nanoseconds += hrtime(true) - $began;
        }
        return ['rate' => $fired / $nanoseconds * 1e9];
    },
];
