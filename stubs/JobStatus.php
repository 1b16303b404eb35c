<?php

namespace mexti;

enum JobStatus
{
    case Completed;
    case Skipped;
    case Failed;
    case TimedOut;
}
