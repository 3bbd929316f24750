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

from noisycoin.gui.theme import Theme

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


def _set_block(block: QTextBlock, theme: Theme) -> None:
    cursor, form = QTextCursor(block), block.blockFormat()
    above, below, leading = 0, 9, 118
    if form.headingLevel():
        above, below = 16 * (block.position() > 0), 8
    elif _is_code(block):
        above, below = 2 * (not _is_code(block.previous())), 10 * (not _is_code(block.next()))
        leading = 100
        form.setBackground(theme.colour("window"))
        form.setNonBreakableLines(False)
    elif cursor.currentTable():
        below, leading = 0, 100
    elif block.textList():
        below = 5
    form.setTopMargin(theme.px(above))
    form.setBottomMargin(theme.px(below))
    form.setLineHeight(leading, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
    cursor.setBlockFormat(form)


def _set_run(cursor: QTextCursor, form: QTextCharFormat, theme: Theme) -> None:
    block = cursor.block()
    level = block.blockFormat().headingLevel()
    size = _HEADINGS.get(level, 1.0 if cursor.currentTable() else BODY)
    if form.fontFixedPitch() or _is_code(block):
        size *= 0.92
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        form.setFontFamilies([fixed.family(), "DejaVu Sans Mono", "Consolas", "Menlo"])
    form.clearProperty(_Property.FontSizeAdjustment)
    form.clearProperty(_Property.FontPointSize)
    form.setProperty(_Property.FontPixelSize, theme.font(size).pixelSize())
    if form.isAnchor():
        form.setForeground(theme.colour("single"))
        form.setFontUnderline(True)
    cursor.setCharFormat(form)


def _set_table(table: QTextTable, theme: Theme) -> None:
    form = table.format()
    form.setBorderCollapse(True)
    form.setBorder(1)
    form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    form.setBorderBrush(theme.colour("edge"))
    form.setCellSpacing(0)
    form.setCellPadding(theme.px(5))
    form.setTopMargin(theme.px(4))
    form.setBottomMargin(theme.px(14))
    table.setFormat(form)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        heading = cell.format()
        heading.setBackground(theme.colour("window"))
        cell.setFormat(heading)


def typeset(document: QTextDocument, markdown: str, theme: Theme) -> None:
    document.setDefaultFont(theme.font(BODY))
    document.setMarkdown(markdown)
    document.setDocumentMargin(theme.px(18))
    document.setIndentWidth(theme.px(22))
    whole = QTextCursor(document)
    whole.beginEditBlock()
    for block in blocks_of(document):
        _set_block(block, theme)
    for cursor, form in runs_of(document):
        _set_run(cursor, form, theme)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _set_table(frame, theme)
    whole.endEditBlock()
