CARGO_TARGET_DIR ?= $(top_builddir)/target

$(phplibdir)/mexti.so: $(top_srcdir)/../Cargo.toml $(top_srcdir)/../Cargo.lock $(shell find $(top_srcdir)/../src -type f)
	PHP="$(PHP_EXECUTABLE)" PHP_CONFIG="$(MEXTI_PHP_CONFIG)" $(CARGO) build --release --locked \
		--config "$(top_srcdir)/../.cargo/config.toml" \
		--manifest-path "$(top_srcdir)/../Cargo.toml" --target-dir "$(CARGO_TARGET_DIR)"
	mkdir -p "$(phplibdir)"
	cp "$(CARGO_TARGET_DIR)/release/libmexti.so" "$@"

install: install-command

install-command:
	@PHP="$(PHP_EXECUTABLE)" DESTDIR="$(INSTALL_ROOT)" sh "$(top_srcdir)/../packaging/install" --command

.PHONY: install-command
