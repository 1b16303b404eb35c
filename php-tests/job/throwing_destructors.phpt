--TEST--
A task whose exceptions throw as they are released never reaches its parent's shutdown
--FILE--
<?php

use mexti\{Job, JobStatus};

require __DIR__ . '/../support/bootstrap.php';

class Chained extends Exception
{
    public function __destruct()
    {
        throw $this->code > 0 ? new self('next', $this->code - 1) : new Exception('last');
    }
}

ini_set('display_errors', '0');
ini_set('log_errors', '0');
$result = (new Job(fn () => throw new Chained('first', 1)))->run();
// PHP's own shutdown would exit with no word to the keeper, and close the parent's connections.
same(JobStatus::Failed, $result->status);
like('Uncaught Chained: first in *', $result->reason);

echo 'ok';
?>
--EXPECT--
ok
