export interface ChartRow {
  readonly name: string;
  readonly ours: boolean;
  readonly f: number;
  readonly alarms: number;
}

const ROW = 26;
const BAR = 210;
const PANELS = [170, 450];

/** Two bar charts side by side, as SVG: real typos corrected, and alarms on clean text. */
export function drawChart(rows: readonly ChartRow[]): string {
  const mostAlarms = Math.max(...rows.map(({ alarms }) => alarms));
  const text = (x: number, y: number, content: string, more = ""): string =>
    `<text x="${x}" y="${y}"${more}>${content}</text>`;
  const bars = rows.flatMap(({ name, ours, f, alarms }, index) => {
    const y = 44 + index * ROW;
    const bar = (x: number, share: number, label: string): string =>
      `<rect x="${x}" y="${y}" width="${Math.max(1, share * BAR).toFixed(1)}" height="18" fill="${ours ? "#2563eb" : "#9ca3af"}"/>${text(Math.round(x + share * BAR + 6), y + 14, label)}`;
    return [
      text(PANELS[0] - 10, y + 14, name, ' text-anchor="end"'),
      bar(PANELS[0], f / 100, f.toFixed(1)),
      bar(PANELS[1], alarms / mostAlarms, alarms.toFixed(2)),
    ];
  });
  const height = 54 + rows.length * ROW;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 ${height}" font-family="sans-serif" font-size="13" fill="#111827">`,
    "<title>Correction F on real typos, and alarms on clean text</title>",
    `<rect width="720" height="${height}" fill="#fff"/>`,
    text(PANELS[0], 26, "Correction F on git-typos", ' font-weight="bold"'),
    text(PANELS[1], 26, "Alarms per 1,000 clean words", ' font-weight="bold"'),
    ...bars,
    "</svg>\n",
  ].join("\n");
}
