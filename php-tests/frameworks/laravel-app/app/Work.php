<?php

namespace App;

use Illuminate\Bus\Batchable;
use Illuminate\Bus\Queueable;
use Illuminate\Contracts\Queue\ShouldQueue;
use Illuminate\Foundation\Bus\Dispatchable;
use Illuminate\Queue\InteractsWithQueue;

/** Notes its name and attempt, and then runs the code that it has for that attempt. */
class Work implements ShouldQueue
{
    use Batchable;
    use Dispatchable;
    use InteractsWithQueue;
    use Queueable;

    public function __construct(
        public $name,
        public $attempts = [],
        public $tries = null,
        public $backoff = null,
        public $timeout = null,
        public $data = null,
        public $whenFailed = '',
    ) {
    }

    public function handle()
    {
        note("$this->name {$this->attempts()}");
        eval($this->attempts[$this->attempts() - 1] ?? '');
    }

    public function failed($e)
    {
        note("$this->name failed");
        eval($this->whenFailed);
    }
}
