"""The HTML for pictures, sound, video and documents."""

import re
from html import escape

_KINDS = {
    **dict.fromkeys(("avif", "bmp", "gif", "jpeg", "jpg", "png", "svg", "webp"), "image"),
    **dict.fromkeys(("3gp", "flac", "m4a", "mp3", "ogg", "opus", "wav"), "audio"),
    **dict.fromkeys(("mkv", "mov", "mp4", "ogv", "webm"), "video"),
    "pdf": "pdf",
}
_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?! )|//", re.IGNORECASE)
_SAFE = re.compile(r"(?:https?|ftp|mailto|tel):|//|data:image/", re.IGNORECASE)
_SIZE = re.compile(r"(\d{1,5})(?:x(\d{1,5}))?(?:px)?")
_SIDES = ("left", "right", "center")


def is_external(address: str) -> bool:
    return bool(_SCHEME.match(address))


def is_safe(address: str) -> bool:
    """Whether an outside address is one for players: not a script, nor a file on the GM's disk."""
    return bool(_SAFE.match(address))


def media_kind(name: str) -> str | None:
    return _KINDS.get(name.partition("#")[0].rpartition(".")[2].lower())


def external_embed(address: str, label: str, attributes: str) -> str:
    if re.match(r"https?://(?:www\.)?(?:youtube\.com|youtu\.be|vimeo\.com)/", address):
        return f'<a class="external" href="{escape(address)}">{escape(label or address)}</a>'
    return media_html(media_kind(address) or "image", address, "", label, attributes)


def media_html(kind: str | None, address: str, name: str, label: str, attributes: str = "") -> str:
    """`label` is what follows the bar in `![[map.png|The sector|right|400]]`."""
    words = []
    for option in map(str.strip, label.split("|")):
        if size := _SIZE.fullmatch(option):
            attributes += f' width="{size[1]}"' + (f' height="{size[2]}"' if size[2] else "")
        elif option.lower() in _SIDES:
            attributes += f' data-side="{option.lower()}"'
        else:
            words.append(option)
    source, text = escape(address), escape(" ".join(words).strip() or name)
    link = f'<a href="{source}">{text}</a>'
    if kind == "image":
        return f'<img src="{source}" alt="{text}" loading="lazy"{attributes}>'
    if kind in ("audio", "video"):
        return f'<{kind} src="{source}" controls preload="none"{attributes}>{link}</{kind}>'
    if kind == "pdf":  # phones show no PDF in a frame, so the link stands beside it
        frame = f'<iframe src="{source}" title="{text}" loading="lazy"></iframe>'
        return f'<span class="document">{frame}{link}</span>'
    return link
