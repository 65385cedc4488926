# Pushing a tag such as v0.2.0 publishes the web page, the Windows zip and the Debian package.
# All the work is done by jobs of ./dev, so whatever fails here can be tried on any Debian 12 machine.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      matrix:
        include:
          - { job: web, test: web-test, file: build/web/faultline.html }
          - { job: windows, test: windows-test, file: build/windows/faultline-windows.zip }
          - { job: package, test: test, file: build/faultline_*.deb }
    steps:
      - name: Install what the other actions need
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: ./dev ${{ matrix.job }}
      - run: ./dev ${{ matrix.test }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.job }}
          path: ${{ matrix.file }}
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes faultline*
        env:
          GH_TOKEN: ${{ github.token }}
