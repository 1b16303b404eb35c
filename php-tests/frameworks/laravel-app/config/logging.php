<?php

return ['default' => 'main', 'channels' => ['main' => ['driver' => 'single', 'path' => base_path('log')]]];
