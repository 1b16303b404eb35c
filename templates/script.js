// Keeps a page fresh. It changes only what differs, so the focus, the scroll position and what is being typed all stay.
'use strict';

const main = document.querySelector('main');
const stale = document.getElementById('stale');
// A page that is slow to make is asked for less often, so that it takes at most this share of the store's time.
const LARGEST_SHARE = 1 / 40;
let timer;
let request;

function patchAttributes(old, fresh) {
    for (const name of old.getAttributeNames()) {
        if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const {name, value} of fresh.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
}

// An element with an id is matched only by that, so a button never comes to stand for another entry.
function patchChildren(old, fresh) {
    const wanted = new Set([...fresh.children].map(child => child.id));
    const byId = new Map();
    for (const child of [...old.children].filter(child => child.id)) {
        wanted.has(child.id) ? byId.set(child.id, child) : child.remove();
    }
    let place = old.firstChild;
    for (const child of [...fresh.childNodes]) {
        const match = child.id ? byId.get(child.id) : place;
        byId.delete(child.id);
        if (match?.nodeName !== child.nodeName || match.id !== child.id) {
            old.insertBefore(child, place);
            continue;
        }
        match === place ? place = place.nextSibling : old.insertBefore(match, place);
        patch(match, child);
    }
    while (place) {
        const next = place.nextSibling;
        place.remove();
        place = next;
    }
}

function patch(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
        if (old.data !== fresh.data && !isSelected(old)) old.data = fresh.data;
    } else if (old.nodeName !== 'INPUT' || old.type === 'hidden') {
        patchAttributes(old, fresh);
        patchChildren(old, fresh);
    }
}

function isSelected(node) {
    return !getSelection().isCollapsed && getSelection().containsNode(node, true);
}

async function refresh() {
    clearTimeout(timer);
    request?.abort();
    const own = request = new AbortController();
    const patience = setTimeout(() => own.abort(), 15000);
    const began = performance.now();
    let took = 0;
    try {
        const response = await fetch(location.href, {signal: own.signal, redirect: 'error'});
        took = response.ok ? performance.now() - began : 0;
        const page = new DOMParser().parseFromString(await response.text(), 'text/html');
        const focused = document.activeElement;
        // This throws for a page that is not ours, such as a proxy's.
        patch(main, page.querySelector('main[data-refresh]'));
        if (focused !== document.activeElement) focused.focus({preventScroll: true});
        document.title = page.title;
        stale.hidden = true;
    } catch {
        if (own === request) stale.hidden = false;
    }
    clearTimeout(patience);
    if (own === request) plan(Math.min(took / LARGEST_SHARE, 15000));
}

function plan(atLeast = 0) {
    const interval = main.dataset.refresh * 1000;
    if (interval > 0) timer = setTimeout(() => document.hidden || refresh(), Math.max(interval, atLeast));
}

document.addEventListener('visibilitychange', () => {
    if (!document.hidden && main.dataset.refresh > 0) refresh();
});

document.addEventListener('input', ({target}) => {
    if (target.form?.id === 'filter') {
        history.replaceState(null, '', '?' + new URLSearchParams(new FormData(target.form)));
        clearTimeout(timer);
        timer = setTimeout(refresh, 150);
    }
});

// What an action has done is said once, and not again when the page is reloaded.
if (document.getElementById('said')) {
    history.replaceState(null, '', location.search.replace(/&(said|count)=[^&]*/g, ''));
}
plan();
