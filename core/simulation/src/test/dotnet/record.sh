#!/bin/bash
# Records the files that the wire and REST tests compare with. The build does not need it.
# usage: record.sh DOTNET_ROOT OUT_DIR     (the root holds `dotnet`, sdk/ and shared/ with ASP.NET Core)
# The servers that it starts bind to 127.0.0.1, and NuGet is not used.
set -euo pipefail
root=$(readlink -f "$1") out=$(readlink -f "$2") here=$(dirname "$(readlink -f "$0")") tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_EnableDiagnostics=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
version=$(ls "$root/shared/Microsoft.AspNetCore.App")
printf -- '-r:%s\n' "$root"/shared/*/*/*.dll > "$tmp/refs.rsp"

record() {
  "$root/dotnet" "$root"/sdk/*/Roslyn/bincore/csc.dll -nologo -nowarn:1701,1702 -out:"$tmp/$1.dll" @"$tmp/refs.rsp" "$here/$1.cs"
  echo '{"runtimeOptions":{"framework":{"name":"Microsoft.AspNetCore.App","version":"'"$version"'"}}}' > "$tmp/$1.runtimeconfig.json"
  (cd "$tmp" && TZ=$2 "$root/dotnet" "$1.dll" "$out")
}

record MoreResponses UTC
record DotnetJsonVectors Europe/Oslo
