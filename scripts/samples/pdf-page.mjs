import { PDFDocument, rgb, StandardFonts } from 'pdf-lib';

const FACES = {
  sans: StandardFonts.Helvetica,
  sansBold: StandardFonts.HelveticaBold,
  serif: StandardFonts.TimesRoman,
  serifBold: StandardFonts.TimesRomanBold,
  symbol: StandardFonts.Symbol,
};
/** A fixed date, so that the same script makes the same bytes. */
const CREATION_DATE = new Date('2024-01-01T00:00:00Z');
const LEADING = 1.22;

/** A one-page PDF, with coordinates in points from the top left. Text may hold **bold** and _{subscripts}. */
export class PdfPage {
  static async create(width, height, family) {
    const pdf = await PDFDocument.create({ updateMetadata: false });
    pdf.setCreationDate(CREATION_DATE);
    const fonts = Object.fromEntries(Object.entries(FACES).map(([name, face]) => [name, pdf.embedStandardFont(face)]));
    return Object.assign(new PdfPage(), { pdf, page: pdf.addPage([width, height]), fonts, height, family });
  }

  /** Splits text into runs of one font and size. */
  *runs(text, size, bold) {
    for (const part of text.split(/(\*\*|_\{[^}]*\})/).filter(Boolean)) {
      if (part === '**') bold = !bold;
      const lowered = part.startsWith('_{');
      for (const piece of part === '**' ? [] : (lowered ? part.slice(2, -1) : part).split(/([θΩ≤])/).filter(Boolean)) {
        const font = this.fonts[/[θΩ≤]/.test(piece) ? 'symbol' : `${this.family}${bold ? 'Bold' : ''}`];
        const scaled = lowered ? 0.7 * size : size;
        // Summed letter by letter, because the library measures with kerning and draws without it.
        const width = [...piece].reduce((sum, letter) => sum + font.widthOfTextAtSize(letter, scaled), 0);
        yield { piece, font, size: scaled, drop: lowered ? 0.18 * size : 0, width };
      }
    }
  }

  measure(text, size, bold) {
    return [...this.runs(text, size, bold)].reduce((sum, run) => sum + run.width, 0);
  }

  /** `align` is 0 for left, 0.5 for centred and 1 for right. */
  text(text, x, baseline, { size = 9, bold = false, align = 0, colour = [0, 0, 0] } = {}) {
    let pen = x - align * this.measure(text, size, bold);
    for (const run of this.runs(text, size, bold)) {
      this.page.drawText(run.piece, { x: pen, y: this.height - baseline - run.drop, font: run.font, size: run.size, color: rgb(...colour) });
      pen += run.width;
    }
  }

  /** Wraps the text, and returns its lines and the next baseline. */
  paragraph(text, x, baseline, width, { size = 9, bold = false } = {}) {
    const lines = [];
    for (const block of text.split('\n')) {
      lines.push('');
      for (const word of block.split(' ')) {
        const longer = `${lines.at(-1)} ${word}`.trim();
        if (this.measure(longer, size, bold) > width) lines.push(word);
        else lines[lines.length - 1] = longer;
      }
    }
    let open = bold;
    lines.forEach((line, index) => {
      this.text(line, x, baseline + index * size * LEADING, { size, bold: open });
      if (line.split('**').length % 2 === 0) open = !open;
    });
    return { lines, next: baseline + lines.length * size * LEADING };
  }

  line(x0, y0, x1, y1, thickness = 0.6) {
    this.page.drawLine({ start: { x: x0, y: this.height - y0 }, end: { x: x1, y: this.height - y1 }, thickness });
  }

  box(x, y, width, height, grey) {
    const fill = grey === undefined ? {} : { color: rgb(grey, grey, grey) };
    this.page.drawRectangle({ x, y: this.height - y - height, width, height, borderWidth: 0.7, borderColor: rgb(0, 0, 0), ...fill });
  }

  /** A ruled table whose first row is its head. A null cell is merged into the one on its left. Returns its bottom. */
  table(rows, x, top, widths, { size = 8.5, rowHeight = 16 } = {}) {
    const edges = widths.reduce((list, width) => [...list, list.at(-1) + width], [x]);
    rows.forEach((row, index) => {
      const y = top + index * rowHeight;
      row.forEach((cell, column) => {
        if (cell === null) return;
        const next = row.findIndex((other, later) => later > column && other !== null);
        const [left, right] = [edges[column], edges.at(next)];
        this.box(left, y, right - left, rowHeight);
        const place = column === 0 ? left + 4 : (left + right) / 2;
        this.text(cell, place, y + rowHeight / 2 + size * 0.33, { size, bold: index === 0, align: column === 0 ? 0 : 0.5 });
      });
    });
    return top + rows.length * rowHeight;
  }

  save() {
    return this.pdf.save();
  }
}
