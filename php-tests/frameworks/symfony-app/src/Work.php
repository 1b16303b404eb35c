<?php

namespace App;

class Work
{
    public function __construct(public $name, public $times = [], public $data = null)
    {
    }
}
