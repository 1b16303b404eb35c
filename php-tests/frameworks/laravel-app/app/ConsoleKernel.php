<?php

namespace App;

use Illuminate\Console\Scheduling\Schedule;
use Illuminate\Foundation\Console\Kernel;

class ConsoleKernel extends Kernel
{
    protected function schedule(Schedule $schedule)
    {
        if (is_file(base_path('schedule.php'))) {
            require base_path('schedule.php');
        }
    }

    protected function commands()
    {
        $this->command('note {text} {--status=0} {--until=}', function () {
            note($this->argument('text'));
            $this->option('until') && wait_for($this->option('until'));
            return (int) $this->option('status');
        });
    }
}
