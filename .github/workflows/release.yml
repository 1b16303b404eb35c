# Attaches the archives of `make dist` to a release, which is where PIE looks for them.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        php: ['8.1', '8.2', '8.3', '8.4', '8.5']
        variant: [cli, zts]
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    # Debian 12, since a library needs a glibc as new as the one that it was built against.
    container: php:${{ matrix.php }}-${{ matrix.variant }}-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
      - run: make dist
        env:
          TAG: ${{ github.event.release.tag_name }}
      - name: Install the archive, and run the command
        run: |
          mkdir /tmp/mexti
          tar -xzf dist/*.tgz -C /tmp/mexti
          /tmp/mexti/install
          mexti --version
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.php }}-${{ matrix.variant }}-${{ matrix.runner }}
          path: dist/*.tgz
          if-no-files-found: error

  attach:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - run: packaging/integrations .
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release upload "$TAG" ./*.tgz ./*.tar.gz --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
