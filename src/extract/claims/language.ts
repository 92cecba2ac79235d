/** Short words that are typical of claims in one language. Japanese comes before Chinese, so that it wins a tie. */
const COMMON_WORDS: Record<string, RegExp> = {
  en: /\b(?:the|of|and|wherein|said|comprising|claim)\b/gi,
  de: /\b(?:der|und|wobei|dass|eine[mnrs]?|nach|zur|mit|ist)\b/gi,
  fr: /\b(?:selon|une|dans|les|du|et|ledit|ladite|est|pour)\b/gi,
  es: /\b(?:según|los|las|y|el|dicho|dicha|por)\b/gi,
  it: /\b(?:secondo|di|che|cui|il|detto|detta|della)\b/gi,
  nl: /\b(?:volgens|het|een|waarbij|van)\b/gi,
  ja: /[のをにはがる]/g,
  ko: /[는을를의에]/g,
  zh: /[的述其]/g,
};
/** This many characters are enough to decide. */
const SAMPLE = 3000;

/** The ISO 639-1 code of the language that some claims are in. */
export function languageOf(text: string): string | undefined {
  const sample = text.slice(0, SAMPLE);
  const counts = Object.entries(COMMON_WORDS).map(([code, words]) => ({
    code,
    count: sample.match(words)?.length ?? 0,
  }));
  const best = counts.reduce((a, b) => (b.count > a.count ? b : a));
  return best.count > 0 ? best.code : undefined;
}
