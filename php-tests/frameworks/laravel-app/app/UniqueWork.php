<?php

namespace App;

use Illuminate\Contracts\Queue\ShouldBeUnique;

class UniqueWork extends Work implements ShouldBeUnique
{
}
