<?php

declare(strict_types=1);

namespace mexti\Laravel;

use Illuminate\Queue\QueueManager;
use Illuminate\Queue\Worker;
use Illuminate\Support\ServiceProvider;
use mexti\Laravel\Queue\MextiConnector;
use mexti\Laravel\Queue\WaitingWorker;
use mexti\Laravel\Schedule\DaemonCommand;
use mexti\Laravel\Schedule\MinuteCommand;
use mexti\Scheduler;

final class MextiServiceProvider extends ServiceProvider
{
    private const CONFIG = __DIR__ . '/../config/mexti.php';

    public function register(): void
    {
        $this->mergeConfigFrom(self::CONFIG, 'mexti');
        config(['queue.connections.mexti' => config('queue.connections.mexti', ['driver' => 'mexti'])]);

        $this->app->singleton(Store::class, fn (): Store => Store::fromConfig());
        $this->app->singletonIf(Scheduler::class, fn (): Scheduler => Store::current()->scheduler);

        $this->callAfterResolving('queue', function (QueueManager $queues): void {
            $queues->addConnector('mexti', fn (): MextiConnector => new MextiConnector(Store::current()));
        });
        // A worker that the application has put in the place of Laravel's stays, and looks for jobs as it always has.
        $this->app->extend(
            'queue.worker',
            fn (object $worker): object => $worker::class === Worker::class ? new WaitingWorker($worker) : $worker,
        );
    }

    public function boot(): void
    {
        $this->publishes([self::CONFIG => config_path('mexti.php')], 'mexti-config');
        $this->loadMigrationsFrom(__DIR__ . '/../migrations');
        $this->commands([DaemonCommand::class, MinuteCommand::class]);
        $this->loadRoutesFrom(__DIR__ . '/../routes.php');
    }
}
