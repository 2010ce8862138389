"""Writes the answers to Dataview queries into pages."""

from html import escape
from typing import Any

from macros.boxes import table_html
from macros.dataview.run import Runner, mentions
from macros.dataview.syntax import Statement, Unsupported, parse_expression, parse_query
from macros.dataview.values import NoteLink, text_of
from macros.slots import Link, Query
from site_build.notes.entries import Note
from site_build.notes.library import NoteLibrary
from site_build.notes.linking import Filler

# Stand among a page's `uses`, where no path can equal them.
EVERY_NOTE = "/properties"
EVERY_SAVE = "/times"


class Queries:
    """Good for as long as no note's properties, tags or links change."""

    def __init__(self, library: NoteLibrary) -> None:
        self.library, self.runner = library, Runner(library)

    def html(self, query: Query, note: Note, filler: Filler) -> str:
        if any(f"file.{fact}" in query.text for fact in ("mtime", "mday", "ctime", "cday")):
            filler.found.uses.add(EVERY_SAVE)
        try:
            if not query.inline:
                filler.found.uses.add(EVERY_NOTE)
                return self._block(parse_query(query.text), note, filler, query.line)
            tree = parse_expression(query.text)
            if not (tree[:2] == ("get", ("this",)) and not mentions(tree[2], "get", "link")):
                filler.found.uses.add(EVERY_NOTE)
            value = self.runner.value(tree, note.path, note.path)
            return self._value(value, note, filler, query.line)
        except Unsupported as error:
            filler.report(note, query.line, f"This Dataview query is left out: {error}.")
            return ""

    def _block(self, statement: Statement, note: Note, filler: Filler, line: int) -> str:
        headings = [name for name, _ in statement.columns]
        with_id = statement.with_id or not headings
        rows = []
        for path in self.runner.rows(statement, note.path):
            row = self.library.paths[path]
            values = [self.library.file(path, "link")] * with_id
            values += [self.runner.value(tree, path, note.path) for _, tree in statement.columns]
            rows.append([self._value(value, row, filler, line) for value in values])
        if not rows:
            return '<p class="query-empty">Nothing to list yet.</p>\n'
        if not statement.is_table:
            items = "".join(f"<li>{': '.join(row)}</li>\n" for row in rows)
            return f'<ul class="query">\n{items}</ul>\n'
        head = "".join(f"<th>{escape(name)}</th>" for name in ["File"] * with_id + headings)
        body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>\n" for row in rows)
        return table_html(f"<thead><tr>{head}</tr></thead>", body, " data-query")

    def _value(self, value: Any, note: Note, filler: Filler, line: int) -> str:
        if filler.is_full:
            raise Unsupported("it gives more than one page can hold")
        if isinstance(value, list):
            return ", ".join(self._value(item, note, filler, line) for item in value)
        if isinstance(value, NoteLink) and not value.embedded:
            # Not through Markdown, as a file's name may hold any of its marks.
            link = Link(value.written or f"/{value.path}", line, True, size=1)
            html = filler.result((link, escape(value.label)), note, line)
        else:
            html = filler.value(text_of(value), note, line)
            filler.found.answers.append(html)
        return f"<span>{html}</span>"  # to the leak scan, its words do not run on into others
