<?php

/** Goes through the pages as a browser without scripts would. */
final class Reader
{
    public $uri;
    public $status;
    public $html;

    /** The function takes and gives what Dashboard::respond() does. */
    public function __construct(private $respond)
    {
    }

    public function open($uri, $method = 'GET', $body = '')
    {
        [$this->status, $headers, $this->html] = ($this->respond)($method, $this->uri = $uri, OWN_PAGE, $body);
        return $this->status === 303 ? $this->open(array_change_key_case($headers)['location']) : $this;
    }

    public function reload()
    {
        return $this->open($this->uri);
    }

    /** Of the element with this id up to the end of its kind, or of the whole page. */
    public function text($id = null)
    {
        $words = preg_replace(['~<(svg|title)\b.*?</\1>~s', '/<[^>]*>/'], ' ', $this->part($id));
        return trim(preg_replace('/\s+/', ' ', self::decode($words)));
    }

    public function sees($pattern, $id = null)
    {
        like("*$pattern*", $this->text($id));
        return $this;
    }

    /** Follows the first link with this text, or sends the first form that has such a button. */
    public function click($text, $id = null, $fields = [])
    {
        $html = $this->part($id);
        preg_match_all('~<(a|button)\b([^>]*)>(.*?)</\1>~s', $html, $all, PREG_SET_ORDER | PREG_OFFSET_CAPTURE);
        foreach ($all as [, [$tag, $offset], [$attributes], [$label]]) {
            if (self::decode($label) === $text) {
                $pattern = $tag === 'a' ? '/href="(.*?)(?:#tasks)?"/' : '/.*<form [^>]*method="post" action="([^"]*)/s';
                preg_match($pattern, $tag === 'a' ? $attributes : substr($html, 0, $offset), $address);
                return $this->open(self::decode($address[1]), $tag === 'a' ? 'GET' : 'POST', http_build_query($fields));
            }
        }
        fail("nothing says \"$text\" in: " . $this->text($id));
    }

    public function find($id)
    {
        preg_match('~id="find"[^>]* action="([^"]*)">\s*<input [^>]* name="in" value="([^"]*)"~', $this->html, $form);
        return $this->open("$form[1]?" . http_build_query(['in' => $form[2], 'id' => $id]));
    }

    /** Each page that links lead to from this one, by its address. */
    public function crawl()
    {
        for ($pages = [], $open = [$this->uri]; $uri = array_pop($open);) {
            if (!isset($pages[$uri])) {
                same([$uri, 200], [$uri, $this->open($uri)->status]);
                preg_match_all('~ (?:href|src)="(/.*?)(?:#tasks)?"~', $pages[$uri] = $this->html, $links);
                array_push($open, ...array_map(self::decode(...), $links[1]));
            }
        }
        return $pages;
    }

    private function part($id)
    {
        if ($id === null) {
            return $this->html;
        }
        preg_match("~<(\\w+) id=\"$id\".*?</\\1>~s", $this->html, $part) || fail("no #$id in: " . $this->text());
        return $part[0];
    }

    private static function decode($html)
    {
        return html_entity_decode($html, ENT_QUOTES | ENT_HTML5);
    }
}
