<?php

declare(strict_types=1);

use Illuminate\Database\Connection;
use Illuminate\Database\Migrations\Migration;
use Illuminate\Support\Facades\DB;
use mexti\Laravel\Store;

// It has no down(), since rolling a deploy back must not drop the jobs that are waiting.
return new class extends Migration {
    /** @var bool */
    public $withinTransaction = false;

    public function up(): void
    {
        /** @var Connection $database */
        $database = DB::connection();
        if (!$database->pretending()) {
            Store::current()->makeTables();
        }
    }
};
