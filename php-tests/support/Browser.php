<?php

/** Headless Chromium, driven over WebDriver. A selector is CSS. */
final class Browser
{
    private $url;

    public function __construct()
    {
        // In a process group of its own, so that no part of Chromium outlives the test.
        $driver = new Script(['setsid', 'chromedriver', '--port=0'], ['TMPDIR' => scratch(''), 'HOME' => scratch('')]);
        register_shutdown_function(fn () => posix_kill(-$driver->pid, SIGKILL) && $driver->wait());
        $port = eventually(fn () => preg_match('/successfully on port (\d+)/', $driver->line(), $it) ? $it[1] : null);
        $this->url = "http://127.0.0.1:$port/session";
        $arguments = [
            '--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
            '--disable-component-update', '--disable-sync', '--disable-dev-shm-usage', '--no-proxy-server',
            '--hide-scrollbars', '--window-size=1280,800',
            // No name leads anywhere, but those of the tests.
            '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
            ...(posix_geteuid() === 0 ? ['--no-sandbox'] : []),
        ];
        $wanted = ['goog:chromeOptions' => ['args' => $arguments], 'goog:loggingPrefs' => ['browser' => 'ALL']];
        $this->url .= '/' . $this->send('', ['capabilities' => ['alwaysMatch' => $wanted]])['sessionId'];
    }

    public function open($url)
    {
        $this->send('/url', ['url' => $url]);
    }

    /** Runs the body of a function, which has `arguments`. */
    public function run($script, ...$arguments)
    {
        return $this->send('/execute/sync', ['script' => $script, 'args' => $arguments]);
    }

    /** Of each element that matches, with single spaces. */
    public function texts($selector)
    {
        $text = 'it => it.textContent.trim().replace(/\s+/g, " ")';
        return $this->run("return [...document.querySelectorAll(arguments[0])].map($text)", $selector);
    }

    /** Waits until an element's text is like the pattern. */
    public function sees($selector, $pattern)
    {
        $regex = '/^' . str_replace('\*', '.*', preg_quote($pattern, '/')) . '$/sD';
        for ($end = clock() + 40; !preg_grep($regex, $this->texts($selector)); usleep(50000)) {
            clock() < $end || fail("no $selector is \"$pattern\" in: " . $this->texts('body')[0]);
        }
    }

    /** Clicks on the link or button with this text, and waits for the page that follows. */
    public function click($text, $within = 'body')
    {
        $all = '[...document.querySelectorAll(arguments[1] + " :is(a, button)")]';
        $element = $this->run("return $all.find(it => it.textContent.trim() === arguments[0])", $text, $within);
        $element ?? fail("nothing says \"$text\" in: " . $this->texts('body')[0]);
        $this->leaveBy(fn () => $this->send('/element/' . reset($element) . '/click'));
    }

    public function leaveBy($step)
    {
        $this->run('window.isOld = true');
        $step();
        eventually(fn () => $this->run('return !window.isOld && document.readyState === "complete"'));
    }

    public function focus($selector)
    {
        $this->run('document.querySelector(arguments[0]).focus()', $selector);
    }

    /** With "\t" and "\n" for Tab and Enter. */
    public function press($keys)
    {
        $actions = [];
        foreach (str_split($keys) as $key) {
            $value = ["\t" => "\u{e004}", "\n" => "\u{e007}"][$key] ?? $key;
            array_push($actions, ['type' => 'keyDown', 'value' => $value], ['type' => 'keyUp', 'value' => $value]);
        }
        $this->send('/actions', ['actions' => [['type' => 'key', 'id' => 'keys', 'actions' => $actions]]]);
    }

    /** The scheme is light or dark. */
    public function emulate($width, $scheme, $height = 800)
    {
        $screen = ['width' => $width, 'height' => $height, 'deviceScaleFactor' => 1, 'mobile' => false];
        $this->command('Emulation.setDeviceMetricsOverride', $screen);
        $features = [['name' => 'prefers-color-scheme', 'value' => $scheme]];
        $this->command('Emulation.setEmulatedMedia', ['features' => $features]);
    }

    /** Of the DevTools protocol. */
    public function command($name, $parameters)
    {
        return $this->send('/goog/cdp/execute', ['cmd' => $name, 'params' => $parameters]);
    }

    /** What the console has shown since the last call, such as a script's error or a breach of the policy. */
    public function complaints()
    {
        return array_column($this->send('/se/log', ['type' => 'browser']), 'message');
    }

    private function send($path, $body = [])
    {
        [$status, , $answer] = http('POST', $this->url . $path, [], json_encode((object) $body));
        $value = json_decode($answer, true)['value'] ?? null;
        return $status === 200 ? $value : fail("WebDriver: $answer");
    }
}
