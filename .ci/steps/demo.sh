#!/usr/bin/env bash
# Two demo runs print the same and write the same report, byte for byte.
set -euo pipefail
runs=$(mktemp -d)
trap 'rm -rf "$runs"' EXIT

for run in first second; do
  mkdir "$runs/$run"
  mvn -q verify -Pdemo > "$runs/$run/output" 2>&1 || { cat "$runs/$run/output"; exit 1; }
  cp examples/hr-sync/target/prebug/report.{html,json} "$runs/$run"
done
cat "$runs/first/output"
diff -r "$runs/first" "$runs/second"
