/*
 * The USPTO numbers applications in series of a million, so a number is unique only with its series: 06/139,759. Its
 * own pages left the series out until 1998, and the EPO's did until about 2010.
 */

type Starts = readonly (readonly [firstDay: string, series: number])[];

/** These began on a fixed day. From the USPTO's Red Book. */
const BY_CALENDAR: Starts = [
  ['1948-01-01', 3],
  ['1960-01-01', 4],
  ['1970-01-01', 5],
  ['1979-01-01', 6],
  ['1987-01-01', 7],
  ['1993-01-01', 8],
];
/** These began when the one before ran out. The days are rough, since two series were in use side by side for months. */
const WHEN_FULL: Starts = [
  ['1997-12-30', 9],
  ['2001-12-01', 10],
  ['2004-12-01', 11],
  ['2007-12-01', 12],
  ['2011-01-01', 13],
  ['2013-08-01', 14],
  ['2016-01-01', 15],
  ['2018-06-01', 16],
  ['2020-08-01', 17],
  ['2022-11-01', 18],
];
const PROVISIONAL: Starts = [
  ['1995-06-08', 60],
  ['2007-11-01', 61],
  ['2014-05-01', 62],
  ['2020-03-01', 63],
];
const [DESIGNS_APART_SINCE, DESIGN_SERIES] = ['1992-10-01', 29];
const SERIES_SIZE = 1_000_000;

/** A serial number alone, or after its year as the EPO's databases have it. The EPO marks a provisional application with P. */
const WITHOUT_SERIES = /^(?:(?:19|20)\d\d0(?=\d{6}))?(\d{1,3},\d{3}|\d{1,6}) ?(P)?$/;

/** The series whose counter was closest to this serial number on the filing date. */
function nearestSeries(starts: Starts, serial: number, filed: string): number | undefined {
  const at = starts.findLastIndex(([firstDay]) => firstDay <= filed);
  if (at < 0 || at === starts.length - 1) return undefined;
  const [begun, ended] = [Date.parse(starts[at]![0]), Date.parse(starts[at + 1]![0])];
  const reached = starts[at]![1] + (Date.parse(filed) - begun) / (ended - begun);
  return Math.round(reached - serial / SERIES_SIZE);
}

function seriesOf(serial: number, filed: string, kind: 'provisional' | 'design' | 'utility'): number | undefined {
  if (kind === 'provisional') {
    const series = nearestSeries(PROVISIONAL, serial, filed);
    return series && Math.max(series, PROVISIONAL[0]![1]);
  }
  if (kind === 'design' && filed >= DESIGNS_APART_SINCE) return DESIGN_SERIES;
  if (filed >= WHEN_FULL[0]![0]) return nearestSeries(WHEN_FULL, serial, filed);
  return BY_CALENDAR.findLast(([firstDay]) => firstDay <= filed)?.[1];
}

/** Adds the series to a US application number, if the filing date determines it: 139,759 of 1980 is 06/139759. */
export function withUsSeries(number: string, filed: string, isDesign: boolean): string {
  const [, printed, provisional] = WITHOUT_SERIES.exec(number) ?? [];
  if (!printed) return number;
  const serial = printed.replace(',', '');
  const series = seriesOf(Number(serial), filed, provisional ? 'provisional' : isDesign ? 'design' : 'utility');
  return series ? `${String(series).padStart(2, '0')}/${serial.padStart(6, '0')}` : number;
}
