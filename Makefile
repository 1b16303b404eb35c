# PHP_CONFIG names the PHP to build for. Without it, that is the one on the PATH, or Debian's if there is none.
# PROFILE=dev builds without optimisation, in a fraction of the time.

PROFILE = release

BUILD_PACKAGES := build-essential libclang-dev libssl-dev libsqlite3-dev pkg-config
ifdef PHP_CONFIG
export CARGO_TARGET_DIR ?= target/php$(shell $(PHP_CONFIG) --vernum)
else ifeq ($(shell command -v php-config),)
BUILD_PACKAGES += php-cli php-dev
endif

ask_php = $(shell $(or $(PHP_CONFIG),php-config) $(1))
# Named with its version, so that installing them never switches the system to another PHP.
DEBIAN_PHP = php$(basename $(call ask_php,--version))
DEBIAN_PHP_PACKAGES = $(DEBIAN_PHP)-curl $(DEBIAN_PHP)-fpm $(DEBIAN_PHP)-pgsql $(DEBIAN_PHP)-redis \
	$(DEBIAN_PHP)-mysql $(DEBIAN_PHP)-sqlite3 \
	$(addprefix $(DEBIAN_PHP)-,intl mbstring xml zip) \
	$(if $(filter browser,$(WITHOUT)),,chromium chromium-driver fonts-dejavu-core) \
	php-laravel-framework composer phpunit lintian php-doctrine-dbal \
	$(addprefix php-symfony-,framework-bundle console dotenv lock messenger security-core yaml) --if-packaged php-codesniffer
TEST_PACKAGES = redis-server sqlite3 postgresql mariadb-server-core mariadb-client-core openssl strace git \
	systemd procps \
	$(if $(filter /usr,$(call ask_php,--prefix)),$(DEBIAN_PHP_PACKAGES)) \
	--if-packaged php-amphp-amp php-dragonmantank-cron-expression
# In the shell, since PHP may be installed only once make is running.
WITH_PHP = PHP_CONFIG=$$(command -v $(or $(PHP_CONFIG),php-config)) && PHP=$$($$PHP_CONFIG --php-binary) && \
	export PHP_CONFIG PHP &&
export LIBRARY := $(abspath $(or $(CARGO_TARGET_DIR),target))/$(PROFILE:dev=debug)/libmexti.so

.PHONY: build demo dashboard test test-php test-versions test-threads test-servers test-image test-workflow test-all memcheck \
	stress bench install uninstall deb dist

build:
	@scripts/need $(BUILD_PACKAGES)
	@command -v cargo >/dev/null || { echo "mexti needs Rust 1.88 or later: see https://rustup.rs" >&2; exit 1; }
	@$(WITH_PHP) cargo build --profile $(PROFILE) --locked

demo: build
	@$(WITH_PHP) "$$PHP" -n -d extension=$(LIBRARY) examples/logins.php

dashboard: build
	@$(WITH_PHP) "$$PHP" -n -d extension=$(LIBRARY) bin/mexti run examples/dashboard.php --listen $(or $(LISTEN),8377)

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
	@scripts/with-debian13 make test-php PROFILE=$(PROFILE) WITHOUT="browser packaging sql upgrade $(WITHOUT)" \
		STORES="$(STORES)" TESTS="$(TESTS)"

test-threads:
	@scripts/with-debian13 scripts/with-zts-php make test-php TESTS="$(TESTS)"

# On conda-forge's MySQL and PostgreSQL, and then behind PgBouncer in transaction mode.
test-servers: build
	@scripts/need $(TEST_PACKAGES) pgbouncer
	@for kind in pgsql mysql; do SQL_SERVERS=conda scripts/sql-server $$kind </dev/null || exit; done
	@$(WITH_PHP) SQL_SERVERS=conda cargo test --quiet --locked store::
	@$(WITH_PHP) SQL_SERVERS=conda STORES="pgsql mysql" scripts/phpt $(or $(TESTS),php-tests/sql php-tests/scheduler)
	@$(WITH_PHP) SQL_SERVERS=pgbouncer STORES=pgsql scripts/phpt $(or $(TESTS),php-tests/sql php-tests/scheduler) \
		php-tests/pooler

test-image:
	@scripts/test-image

test-workflow:
	@prefix=$$(scripts/conda-prefix actionlint) && "$$prefix/bin/actionlint" .github/workflows/release.yml

test-all: test test-versions test-threads test-servers test-image test-workflow
	@scripts/need $(DEBIAN_PHP)-xdebug
	@scripts/phpt --jit
	@scripts/phpt --xdebug

memcheck: build
	@scripts/need valgrind $(TEST_PACKAGES)
	@scripts/phpt --valgrind $(TESTS)

stress: build
	@$(WITH_PHP) "$$PHP" -n -d extension=$(LIBRARY) php-tests/stress/run.php 100000000 $(SEED)
	@scripts/need $(TEST_PACKAGES)
	@$(WITH_PHP) "$$PHP" -d extension=$(LIBRARY) php-tests/chaos/run.php 400 $(SEED)
	@$(WITH_PHP) "$$PHP" -d extension=$(LIBRARY) php-tests/scheduler/faults/run.php 300 $(SEED)
	@$(WITH_PHP) "$$PHP" -d extension=$(LIBRARY) php-tests/sql/shop/run.php 300 $(SEED)

# WORKLOADS may name groups, such as timer or scheduler-pgsql. docs/performance.md has their names.
bench: build
	@scripts/need $(DEBIAN_PHP)-ds $(TEST_PACKAGES)
ifneq ($(filter-out scheduler%,$(or $(WORKLOADS),all)),)
	@$(WITH_PHP) "$$PHP" -n bench/run.php $(filter-out scheduler%,$(WORKLOADS))
endif
ifneq ($(filter scheduler%,$(or $(WORKLOADS),scheduler)),)
	@$(WITH_PHP) "$$PHP" -d extension=$(LIBRARY) bench/scheduler.php $(filter scheduler%,$(WORKLOADS))
endif

install: build
	@$(WITH_PHP) packaging/install

uninstall:
	@$(WITH_PHP) packaging/install --remove

deb: build
	@$(WITH_PHP) packaging/deb

dist: build
	@$(WITH_PHP) packaging/archive
	@packaging/integrations
