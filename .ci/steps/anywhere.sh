#!/usr/bin/env bash
# The suite again: in parallel, on JUnit 6, in a zone with a 45-minute offset, and under the locale
# where "I" and "i" are different letters.
set -euo pipefail

mvn -B -ntp verify -Dmaven.javadoc.skip -Djunit.version=6.1.3 \
  -Djunit.jupiter.execution.parallel.enabled=true \
  -Djunit.jupiter.execution.parallel.mode.default=concurrent \
  -Dtest.jvm.args="-Duser.timezone=Asia/Kathmandu -Duser.language=tr -Duser.country=TR"
