"""Explaining why there is no tree."""

from treegen.errors import NoTreeError, flag
from treegen.phrases import counted, some_words
from treegen.search.lexicon import Lexicon, Position
from treegen.search.solving.prefix import Stuck
from treegen.tree.options import Options

_WORDS_SHOWN = 12


def explain(lexicon: Lexicon, options: Options, stuck: Stuck) -> NoTreeError:
    """Without a prefix only some first words were tried, so nothing is called impossible."""
    casing = lexicon.lists.casing
    certain = stuck.exhaustive and bool(options.prefix)
    limit = f"within {counted(options.max_guesses, 'guess', 'guesses')}"
    first = casing.upper(lexicon.spellings[stuck.buckets[0].played[0]])
    if certain:
        what = f"starts with {first}" if options.repair else "keeps the prefix"
        head = f"A tree that {what} is impossible {limit}. No guess finishes:"
    elif options.prefix:
        head = f"No tree was found {limit}, though one may exist. Left unfinished:"
    else:
        head = f"No tree was found {limit} under the first words tried. {first} leaves unfinished:"
    buckets = [_describe(lexicon, bucket) for bucket in stuck.buckets]
    return NoTreeError("\n".join([head, *buckets, _advice(lexicon, options, certain)]), certain)


def out_of_time(lexicon: Lexicon, bucket: Position | None) -> NoTreeError:
    lines = ["No tree was found in time."]
    if bucket:
        first = lexicon.lists.casing.upper(lexicon.spellings[bucket.played[0]])
        lines += [f"{first} leaves unfinished:", _describe(lexicon, bucket)]
    lines.append(f"Give a longer {flag('--time-limit')}, or add {flag('--allow-losses')}.")
    return NoTreeError("\n".join(lines))


def _describe(lexicon: Lexicon, bucket: Position) -> str:
    patterns = " ".join(map(lexicon.spell_pattern, bucket.patterns))
    words = [lexicon.lists.casing.upper(word) for word in lexicon.spell(bucket.words)]
    return f"  after {patterns}: {some_words(words, _WORDS_SHOWN)}"


def _advice(lexicon: Lexicon, options: Options, certain: bool) -> str:
    remedies = []
    if not options.repair and len(options.prefix) > 1:
        remedies.append(f"leaving out {flag('--no-repair')}")
    if options.strategy != "optimal":
        remedies.append(f"{flag('--strategy')} optimal")
    elif not certain and (options.width or lexicon.has_cover):
        remedies.append(f"a larger {flag('--width')}")
    remedies += [
        "another first word" if options.prefix else flag("--prefix"),
        f"a higher {flag('--max-guesses')}",
    ]
    return f"Try {', '.join(remedies)}, or {flag('--allow-losses')}."
