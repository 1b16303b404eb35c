<?php

namespace App;

/** Its id is the first word of its name. */
class WorkWithId extends Work
{
    public function mextiId()
    {
        return strtok($this->name, ' ');
    }
}
