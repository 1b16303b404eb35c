# shellcheck shell=bash
# Debian 13 in a folder, for scripts to source. Making and entering such a tree takes root.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/mexti

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# make_tree TREE PACKAGE,PACKAGE...
make_tree() {
    scripts/need mmdebstrap debian-archive-keyring
    mkdir -p "$cache"
    as_root rm -rf --one-file-system "$1"
    as_root mmdebstrap --quiet --variant=apt --include="$2" trixie "$1"
}

# enter TREE [NAME=VALUE...] COMMAND... The tree sees the folders in the array `shared` at their own paths.
enter() {
    as_root cp /etc/hosts /etc/resolv.conf "$1/etc/"
    # Installing a server for the tests must not start it.
    printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin "$1/usr/sbin/policy-rc.d"
    # The mounts are private to this command, and go when it ends.
    # shellcheck disable=SC2016
    as_root unshare --mount bash -euc '
        tree=$2
        mount --bind "$tree" "$tree"
        while read -r folder; do
            mkdir -p "$tree$folder"
            mount --rbind "$folder" "$tree$folder"
        done <<<"$1"
        exec chroot "$tree" env --ignore-environment HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin "${@:3}"
    ' bash "$(printf '%s\n' /proc /dev "${shared[@]}")" "$@"
}

# Like enter, with this machine's Rust and crates, and with this checkout as the working directory.
enter_with_rust() {
    local rust cargo=${CARGO_HOME:-$HOME/.cargo} profile
    rust=$(rustc --print sysroot)
    local shared=("$PWD" "$rust" "$cargo")
    mapfile -t profile < <(env | grep '^CARGO_PROFILE_')
    cargo fetch --quiet --locked
    enter "$1" env --chdir="$PWD" PATH="$rust/bin:/usr/local/bin:/usr/sbin:/usr/bin" "${profile[@]}" \
        RUSTUP_TOOLCHAIN="$rust" CARGO_HOME="$cargo" CARGO_NET_OFFLINE=true CARGO_TARGET_DIR="$PWD/target/debian13" "${@:2}"
}
