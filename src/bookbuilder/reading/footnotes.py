"""Number a lesson's footnotes in the order in which they are mentioned, as GitHub does."""

from bookbuilder.reading.lesson import Element, Lesson, is_a, walk


def number_footnotes(lesson: Lesson) -> None:
    """Gives each note and each of its marks a "number", and the note's spelling of its "label"."""
    notes: dict[str, Element] = {}
    marks = []
    for part in walk(lesson.parts):
        if is_a(part, "mark"):
            marks.append(part)
        elif is_a(part, "footnote"):
            label = part.options["label"]
            if notes.setdefault(label.lower(), part) is not part:
                lesson.report(part.line, f"there is already a footnote [^{label}]; rename one")

    numbers: dict[str, int] = {}
    for mark in marks:
        key = mark.options["label"].lower()
        mark.options["number"] = str(numbers.setdefault(key, len(numbers) + 1))
        if note := notes.get(key):
            note.options["number"] = mark.options["number"]
            mark.options["label"] = note.options["label"]
    for key, note in notes.items():
        if key not in numbers:
            mark_text = f"[^{note.options['label']}]"
            lesson.report(note.line, f"nothing refers to this note; put {mark_text} in the text")
