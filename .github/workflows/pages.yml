# Publishes the site to GitHub Pages. docs/site.md says how to switch it on.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - name: Install the libraries and the debugger
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends gdb libfmt-dev libcli11-dev \
            nlohmann-json3-dev libgtest-dev libgmock-dev libbenchmark-dev libarchive-dev \
            libcmark-gfm-dev libcmark-gfm-extensions-dev libutfcpp-dev libutf8proc-dev \
            libseccomp-dev
      - name: Install micromamba, with which ./run site gets Emscripten
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - name: Build the site
        run: ./run site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
