<?php

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\Schema;

return new class extends Migration {
    public function up()
    {
        Schema::create('orders', fn (Blueprint $table) => $table->integer('id'));
        Schema::create('cache', function (Blueprint $table) {
            $table->string('key', 100)->primary();
            $table->text('value');
            $table->integer('expiration');
        });
        Schema::create('jobs', function (Blueprint $table) {
            $table->id();
            $table->string('queue', 100)->index();
            $table->longText('payload');
            array_map($table->integer(...), ['attempts', 'available_at', 'created_at']);
            $table->integer('reserved_at')->nullable();
        });
        Schema::create('failed_jobs', function (Blueprint $table) {
            $table->id();
            array_map($table->longText(...), ['uuid', 'connection', 'queue', 'payload', 'exception']);
            $table->timestamp('failed_at')->useCurrent();
        });
        Schema::create('job_batches', function (Blueprint $table) {
            $table->string('id', 100)->primary();
            array_map($table->text(...), ['name', 'failed_job_ids', 'options']);
            array_map($table->integer(...), ['total_jobs', 'pending_jobs', 'failed_jobs', 'created_at']);
            $table->integer('cancelled_at')->nullable();
            $table->integer('finished_at')->nullable();
        });
    }
};
