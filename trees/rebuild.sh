#!/bin/sh
# Rebuilds the bundled trees, or only those named. The same options always give the same bytes.
set -eu
cd "$(dirname "$0")"
wanted=" $* "

tree() {
    name=$1
    shift
    case $wanted in
    "  " | *" $name "*) treegen build -o "$name.json" "$@" ;;
    esac
}

tree original --answers original --guesses original-guesses --prefix salet
tree optimal --guesses accepted --prefix tarse
tree hard --guesses accepted --prefix tarse --mode hard
tree tears --prefix tears,doing,lucky,whump
tree files --prefix files,prang,dutch,womby --leave-at 3
playable="--guesses accepted --cover accepted --prefer everyday --avoid offensive --history played-2025"
tree safe --prefix caret $playable
tree safe-hard --prefix sport $playable --mode hard --allow-losses
tree pocket --prefix worst,gable,finch,dumpy

# The book depends on safe-hard's lists and on the policy.
case $wanted in "  " | *" book "*) python make_book.py ;; esac

# The plans for `card --entries`.
case $wanted in "  " | *" plans "*) python card_plans.py ;; esac

# A bundled card is searched for only if its file is missing.
case $wanted in "  " | *" cards "*)
    rm -f cards/normal.json cards/hard.json
    treegen card --prefix caret -o cards/normal.json
    treegen card --prefix split --mode hard -o cards/hard.json
    ;;
esac
