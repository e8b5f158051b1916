name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 50
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          cache: maven
          # The last one builds; the others run the integration tests.
          java-version: |
            8
            11
            21
            25
            17
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run

  testcontainers:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          cache: maven
          java-version: 21
      - run: mvn --batch-mode --no-transfer-progress verify -Ddatabase=testcontainers
