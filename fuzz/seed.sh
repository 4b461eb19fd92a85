#!/bin/sh
# Starts each target's corpus from the repository's own files. `machine` edits a fixture instead.
set -eu
cd "$(dirname "$0")"
for target in bundle caches code_object idx instructions variables; do
    mkdir -p "corpus/$target"
done

cp ../hsaco/tests/data/*.hipfb corpus/bundle
for object in ../hsaco/tests/data/*.hsaco ../hip-rs/tests/kernels/hsaco/*/*.hsaco; do
    cp "$object" "corpus/code_object/$(cksum <"$object" | tr ' ' -)"
done
(cd .. && cargo xtask kernels --extract target/hsaco)
for object in ../target/hsaco/*/random.hsaco ../hip-rs/tests/kernels/hsaco/*/tally.hsaco; do
    split -b 64 "$object" "corpus/instructions/$(cksum <"$object" | tr ' ' -)"
done
find ../hip-nn/tests ../hip-rs/tests ../hip-build/tests -type f \
    \( -path '*/cache-v*' -o -name record.txt \) -exec cp {} corpus/caches \;
sed -n 's/.*"\([A-Z_0-9]\{4,\}\)", "\([^"]*\)".*/\1=\2/p' ../internal/rocm-probe/tests/machines/*.rs |
    split -l 1 -a 3 - corpus/variables/

printf '\0\0\10\1\0\0\0\3abc' >corpus/idx/labels
printf '\0\0\10\3\0\0\0\2\0\0\0\2\0\0\0\3abcdefabcdef' >corpus/idx/pictures
gzip -fk corpus/idx/labels corpus/idx/pictures
