# Publishes the players' site on every push. Set Settings > Pages > Source to "GitHub Actions" once.
# Everything in a public repository can be read, so this fails if one holds a campaign's secrets.
name: Publish

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Campaign Compendium
        env:
          SOURCE: "{source}"
        run: python -m pip install "${SOURCE:?Set SOURCE in this workflow to the git address of Campaign Compendium}"
      - name: Stop if this public repository holds secrets
        if: ${{ !github.event.repository.private }}
        run: python -m site_build.deploy.public_repository
      - id: pages
        uses: actions/configure-pages@v5
      - name: Build the players' site
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: compendium build --site-url "$SITE_URL" --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
