"""Runs a harness under atheris. Its corpus grows in build/fuzz/<name>/, and what fails is saved beside it."""

import hashlib
import sys
from pathlib import Path

import atheris

SECONDS_AN_INPUT = 20


def fuzz(name, check, seeds, tokens, longest, mutate=None, flags=()):
    """Fuzzes `check`. Arguments on the command line go to libFuzzer, which runs only a file if given one."""
    corpus = Path(__file__).parents[2] / "build" / "fuzz" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in seeds:
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    dictionary = corpus.with_suffix(".dict")
    encoded = (token.encode() if isinstance(token, str) else token for token in tokens)
    escaped = ("".join(f"\\x{byte:02x}" for byte in token) for token in encoded)
    dictionary.write_text("".join(f'"{token}"\n' for token in escaped))
    options = [
        f"-timeout={SECONDS_AN_INPUT}",
        f"-max_len={longest}",
        f"-dict={dictionary}",
        f"-artifact_prefix={corpus}-",
        "-print_final_stats=1",
        *flags,
        *sys.argv[1:],
    ]
    if all(option.startswith("-") for option in options):
        options.append(str(corpus))
    atheris.Setup([sys.argv[0], *options], check, **({"custom_mutator": mutate} if mutate else {}))
    atheris.Fuzz()
