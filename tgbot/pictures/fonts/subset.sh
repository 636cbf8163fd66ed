#!/bin/sh
# Remakes the two fonts here from DejaVu Sans Condensed 2.37.
# Needs Debian's fonts-dejavu-extra, and pyftsubset from fonttools.
set -eu
cd "$(dirname "$0")"

# No combining marks and no script that needs shaping: text is laid out letter by letter.
latin=20-7E,A0-AC,AE-24F,259,2BB-2BC,1E00-1EFF
greek=386-3CE
cyrillic=400-482,48A-513
signs=2010-2015,2018-2022,2026,2039-203A,20AC,20BA,20BD,2116,2190-2193,2212,2248,2264-2265
cards=2605,2660,2663,2665,2666

subset() {
    pyftsubset "/usr/share/fonts/truetype/dejavu/$1" --output-file="$2" \
        --unicodes="$latin,$greek,$cyrillic,$signs,$cards" \
        --no-hinting --notdef-outline --layout-features= --legacy-kern \
        --drop-tables+=GPOS,GSUB,GDEF,MATH,FFTM
}

subset DejaVuSansCondensed.ttf regular.ttf
subset DejaVuSansCondensed-Bold.ttf bold.ttf
