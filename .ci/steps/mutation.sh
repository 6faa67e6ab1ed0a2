#!/usr/bin/env bash
# Mutation runs in a project that has only prebug-mutation and JUnit, with its tests in another module:
# under Surefire with and without a fork, from the console launcher and from a plain main.
set -euo pipefail
cd "$(dirname "$0")/../../mutation/src/it"
dependency=org.apache.maven.plugins:maven-dependency-plugin:3.8.1

expect_a_run() {
  local name=$1 output
  shift
  if ! output=$("$@" 2>&1) || ! grep -q '2 killed, 1 survived' <<<"$output"; then
    printf '%s\nmutation failed: %s\n' "$output" "$name"
    exit 1
  fi
  echo "mutation works: $name"
}

for versions in 5.10.2:1.10.2 5.14.5:1.14.5 6.1.3:6.1.3; do
  junit=${versions%:*} platform=${versions#*:}
  maven=(mvn -B -q -pl checks -am "-Dusers.junit=$junit" -Dtest=AgesTest -Dsurefire.failIfNoSpecifiedTests=false -Dmaven.javadoc.skip)
  # "package" hands the tests the other module as a jar, "test" as a folder.
  expect_a_run "JUnit $junit, Surefire" "${maven[@]}" package "$dependency:build-classpath" -Dmdep.outputFile=target/classpath.txt
  expect_a_run "JUnit $junit, forkCount=0" "${maven[@]}" test -DforkCount=0

  classpath=checks/target/test-classes:$(<checks/target/classpath.txt)
  if grep -q -E 'graalvm|junit-platform-launcher' <<<"$classpath"; then
    echo "prebug-mutation must bring neither GraalJS nor a launcher: $classpath"
    exit 1
  fi
  expect_a_run "JUnit $junit, main" java -cp "$classpath" com.example.AgesTest

  mvn -B -q -N "-Dusers.junit=$junit" "$dependency:copy" -DoutputDirectory=target \
    "-Dartifact=org.junit.platform:junit-platform-console-standalone:$platform"
  expect_a_run "JUnit $junit, console launcher" \
    java -jar "target/junit-platform-console-standalone-$platform.jar" execute -cp "$classpath" -c com.example.AgesTest
done
