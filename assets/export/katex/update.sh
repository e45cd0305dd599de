#!/usr/bin/env bash
# Copies KaTeX into this folder, in the version that Streamlit shows formulas with. It needs npm.
set -euo pipefail
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
tar xzf "$scratch/$(npm pack --silent --pack-destination "$scratch" katex@0.16.47)" -C "$scratch"
cp "$scratch"/package/{LICENSE,dist/katex.min.js,dist/katex.min.css} .
cp "$scratch"/package/dist/fonts/KaTeX_{Main-Bold,Math-Italic,{Main,AMS,Caligraphic,Size{1,2,3,4}}-Regular}.woff2 .
