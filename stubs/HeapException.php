<?php

namespace mexti;

/** Code 1000: the node is in no heap. Code 1001: it is in another heap. */
class HeapException extends \Exception
{
}
