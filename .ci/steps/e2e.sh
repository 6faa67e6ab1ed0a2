#!/usr/bin/env bash
# Checks the example workflows, and lints and runs examples/e2e on PostgreSQL, Unleash and Chromium.
set -euo pipefail
cd "$(dirname "$0")/../.."

missing=()
command -v chromium >/dev/null || missing+=(chromium)
command -v ffmpeg >/dev/null || missing+=(ffmpeg)
command -v npm >/dev/null || missing+=(nodejs npm)
command -v ps >/dev/null || missing+=(procps)
command -v shellcheck >/dev/null || missing+=(shellcheck)
if ! compgen -G '/usr/lib/postgresql/*/bin/pg_ctl' >/dev/null || ! id postgres >/dev/null 2>&1; then
  missing+=(postgresql)
fi
if [ ${#missing[@]} -gt 0 ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
fi

tools=${XDG_CACHE_HOME:-$HOME/.cache}/prebug/actionlint
PATH=$PATH:$tools/bin
command -v actionlint >/dev/null || micromamba create -y -q -p "$tools" -c conda-forge actionlint
actionlint examples/e2e/workflows/*.yml
shellcheck examples/e2e/services.sh .ci/steps/e2e.sh

trap 'examples/e2e/services.sh stop' EXIT
examples/e2e/services.sh start
mvn -B -ntp test -Pe2e,lint -pl examples/e2e -am \
  -Dtest='dev/prebug/examples/**/*Test' -Dsurefire.failIfNoSpecifiedTests=false
