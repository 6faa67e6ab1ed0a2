# Goes into .github/workflows/ of a service's repository. Call it after publishing an image:
#
#   e2e:
#     needs: publish
#     uses: ./.github/workflows/notify-e2e.yml
#     with: { service: api, version: "${{ github.sha }}" }
#     secrets: inherit
name: Start the end-to-end tests

on:
  workflow_call:
    inputs:
      service:
        description: The service's name, as the environment declares it
        type: string
        required: true
      version:
        description: The tag of the published image
        type: string
        required: true
    secrets:
      E2E_DISPATCH_TOKEN:
        description: A token that may write to the contents of the tests' repository
        required: true

permissions: {}

jobs:
  dispatch:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - name: Send the dispatch
        env:
          GH_TOKEN: ${{ secrets.E2E_DISPATCH_TOKEN }}
          TESTS: ${{ github.repository_owner }}/e2e-tests
          VERSIONS: ${{ inputs.service }}:${{ inputs.version }}
        run: |
          gh api "repos/$TESTS/dispatches" \
            -f event_type=service-published -f "client_payload[versions]=$VERSIONS"
