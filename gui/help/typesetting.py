"""Gives Qt's plain rendering of Markdown the product's sizes and colours."""

from collections.abc import Iterator

from PySide6.QtGui import (
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextTable,
)

from ..look import Look

BODY = 1.08
_HEADINGS = {1: 1.8, 2: 1.35, 3: 1.15}
_Property = QTextFormat.Property


def blocks_of(document: QTextDocument) -> Iterator[QTextBlock]:
    return map(document.findBlockByNumber, range(document.blockCount()))


def runs_of(document: QTextDocument) -> list[tuple[QTextCursor, QTextCharFormat]]:
    """Each stretch of text that has one format, selected."""
    runs = []
    for block in blocks_of(document):
        for run in block.textFormats():
            cursor = QTextCursor(block)
            cursor.setPosition(block.position() + run.start)
            cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
            runs.append((cursor, QTextCharFormat(run.format)))
    return runs


def _is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(_Property.BlockCodeLanguage)


def _set_block(block: QTextBlock, look: Look) -> None:
    cursor, form = QTextCursor(block), block.blockFormat()
    above, below, leading = 0, 9, 118
    if form.headingLevel():
        above, below = 16 * (block.position() > 0), 8
    elif _is_code(block):
        above, below = 2 * (not _is_code(block.previous())), 10 * (not _is_code(block.next()))
        leading = 100
        form.setBackground(look.colour("window"))
        form.setNonBreakableLines(False)
    elif cursor.currentTable():
        below, leading = 0, 100
    elif block.textList():
        below = 5
    form.setTopMargin(look.px(above))
    form.setBottomMargin(look.px(below))
    form.setLineHeight(leading, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor.setBlockFormat(form)


def _set_run(cursor: QTextCursor, form: QTextCharFormat, look: Look) -> None:
    block = cursor.block()
    level = block.blockFormat().headingLevel()
    size = _HEADINGS.get(level, 1.0 if cursor.currentTable() else BODY)
    if form.fontFixedPitch() or _is_code(block):
        size *= 0.92
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        form.setFontFamilies([fixed.family(), "DejaVu Sans Mono", "Consolas", "Menlo"])
    form.clearProperty(_Property.FontSizeAdjustment)
    form.clearProperty(_Property.FontPointSize)
    form.setProperty(_Property.FontPixelSize, look.font(size).pixelSize())
    if form.isAnchor():
        form.setForeground(look.colour("single"))
        form.setFontUnderline(True)
    cursor.setCharFormat(form)


def _set_table(table: QTextTable, look: Look) -> None:
    form = table.format()
    form.setBorderCollapse(True)
    form.setBorder(1)
    form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    form.setBorderBrush(look.colour("edge"))
    form.setCellSpacing(0)
    form.setCellPadding(look.px(5))
    form.setTopMargin(look.px(4))
    form.setBottomMargin(look.px(14))
    table.setFormat(form)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        heading = cell.format()
        heading.setBackground(look.colour("window"))
        cell.setFormat(heading)


def typeset(document: QTextDocument, markdown: str, look: Look) -> None:
    document.setDefaultFont(look.font(BODY))
    document.setMarkdown(markdown)
    document.setDocumentMargin(look.px(18))
    document.setIndentWidth(look.px(22))
    whole = QTextCursor(document)
    whole.beginEditBlock()
    for block in blocks_of(document):
        _set_block(block, look)
    for cursor, form in runs_of(document):
        _set_run(cursor, form, look)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _set_table(frame, look)
    whole.endEditBlock()
