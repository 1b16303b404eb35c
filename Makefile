# PHP_CONFIG names the PHP to build for. Without it, that is the one on the PATH, and on Debian it is installed.

ifdef PHP_CONFIG
BUILD_PACKAGES := build-essential libclang-dev libssl-dev pkg-config libsqlite3-dev pkg-config
export CARGO_TARGET_DIR ?= target/php$(shell $(PHP_CONFIG) --vernum)
else
BUILD_PACKAGES := build-essential libclang-dev libssl-dev pkg-config libsqlite3-dev pkg-config php-cli php-dev
endif

TEST_PACKAGES := php-codesniffer php-curl php-fpm php-amphp-amp php-dragonmantank-cron-expression composer \
	redis-server openssl strace git
# In the shell, since PHP may be installed only once make is running.
WITH_PHP = PHP_CONFIG=$$(command -v $(or $(PHP_CONFIG),php-config)) && PHP=$$($$PHP_CONFIG --php-binary) && \
	export PHP_CONFIG PHP &&
export LIBRARY := $(abspath $(or $(CARGO_TARGET_DIR),target))/release/libmexti.so

.PHONY: build demo test test-php test-versions test-all memcheck stress bench install uninstall deb

build:
	@scripts/need $(BUILD_PACKAGES)
	@command -v cargo >/dev/null || { echo "mexti needs Rust 1.88 or later: see https://rustup.rs" >&2; exit 1; }
	@$(WITH_PHP) cargo build --release --locked

demo: build
	@$(WITH_PHP) "$$PHP" -n -d extension=$(LIBRARY) examples/logins.php

test: build
	@scripts/need $(TEST_PACKAGES)
	@$(WITH_PHP) scripts/test

# The phpt tests alone. TESTS may name a mode, and files or folders: TESTS="--jit php-tests/heap".
test-php: build
	@scripts/need $(TEST_PACKAGES)
	@$(WITH_PHP) scripts/phpt $(TESTS)

test-versions:
	@scripts/with-conda-php 8.1 $(MAKE) --no-print-directory test-php
	@scripts/with-conda-php 8.5 $(MAKE) --no-print-directory test-php

test-all: test test-versions
	@scripts/need php-xdebug
	@scripts/phpt --jit
	@scripts/phpt --xdebug

memcheck: build
	@scripts/need $(TEST_PACKAGES) valgrind
	@scripts/phpt --valgrind $(TESTS)

stress: build
	@$(WITH_PHP) "$$PHP" -n -d extension=$(LIBRARY) php-tests/stress/run.php 100000000 $(SEED)

bench: build
	@scripts/need php-ds
	@$(WITH_PHP) "$$PHP" -n bench/run.php $(WORKLOADS)

install: build
	@$(WITH_PHP) packaging/install

uninstall:
	@$(WITH_PHP) packaging/install --remove

deb: build
	@$(WITH_PHP) packaging/deb
