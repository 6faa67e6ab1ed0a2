# Goes into .github/workflows/ of the repository that holds the end-to-end tests.
name: End-to-end tests

on:
  # Sent by notify-e2e.yml in a service's repository.
  repository_dispatch:
    types: [service-published]
  workflow_dispatch:
    inputs:
      versions:
        description: Versions, such as api:fix-1,web:latest. Other services run latest.
        type: string
      filter:
        description: A regular expression for the names or @tags of the tests to run
        type: string
      repeat:
        description: How many times to run each test
        type: number
        default: 1
      no-retries:
        description: Fail on the first failed attempt, to measure flakiness
        type: boolean
        default: true

permissions:
  contents: read

jobs:
  e2e:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Install ffmpeg for the videos
        run: sudo apt-get update -qq && sudo apt-get install -y -qq --no-install-recommends ffmpeg

      # Inputs reach the shell as variables, so that none can be read as a command.
      - name: Run the tests
        env:
          VERSIONS: ${{ inputs.versions || github.event.client_payload.versions }}
          FILTER: ${{ inputs.filter }}
          REPEAT: ${{ inputs.repeat || 1 }}
          RETRIES: ${{ inputs.no-retries && '0' || '1' }}
        run: |
          mvn -B test -Dprebug.e2e.run=ci \
            "-Dprebug.versions=$VERSIONS" "-Dprebug.filter=$FILTER" \
            "-Dprebug.repeat=$REPEAT" "-Dprebug.retries=$RETRIES"

      - name: Show the summary
        if: always() && hashFiles('target/prebug/e2e/ci/summary.md') != ''
        run: cat target/prebug/e2e/ci/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Keep the evidence
        if: always()
        uses: actions/upload-artifact@v4
        with:
          name: e2e-evidence
          path: target/prebug/e2e/ci
          retention-days: 14
