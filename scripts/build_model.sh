#!/usr/bin/env bash
# Rebuilds models/en.model from the openly licensed text that models/README.md credits, and from no other.
set -euo pipefail
text=$(realpath "${1:?usage: scripts/build_model.sh FOLDER}")
cd "$(dirname "$0")/.."
sources=(beige-book congress current-events pm-transcripts voa wikinews wikipedia)
files=()
for source in "${sources[@]}"; do files+=("$text/$source.txt.zst"); done
cargo run --release --locked -- train "${files[@]}" --layout lines --max-size 8M --output models/en.model
