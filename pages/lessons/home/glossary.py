"""Every term that the pages explain, in both languages."""

from pages.kit.text import Words, entries


def glossary(words: Words) -> str:
    """As HTML."""
    terms = {key: names for key, names in entries("glossary").items() if key.count(".") == 1}
    other = "en" if words.language == "ko" else "ko"
    items = "".join(
        f'<div><dt>{names[words.language]} <small lang="{other}">{names[other]}</small></dt>'
        f"<dd>{words.html(f'{key}.meaning')}</dd></div>"
        for key, names in sorted(terms.items(), key=lambda term: term[1][words.language].lower())
    )
    return f'<dl class="glossary">{items}</dl>'
