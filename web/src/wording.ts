const TYPE_NAMES: Record<string, string> = { IpcClass: 'IPC class' };

export const typeName = (type: string): string => TYPE_NAMES[type] ?? type;

/** `power_dissipation` is "Power dissipation". */
export function labelName(label: string): string {
  const words = label
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/^mention_(.*)/, '$1 mentioned')
    .replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The sections of a datasheet's parameters, in the order in which they are shown. */
export const SECTION_NAMES: Record<string, string> = {
  absolute: 'Absolute maximum ratings',
  recommended: 'Recommended operating conditions',
  characteristics: 'Characteristics',
  thermal: 'Thermal characteristics',
};

export const sectionName = (section: string): string => SECTION_NAMES[section] ?? labelName(section);

export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

/** Rounded down, so that only a certainty shows as 100%. */
export const percent = (share: number): string => `${Math.floor(share * 100)}%`;

/** A label or a key inside a sentence. */
export const inWords = (name: string): string => labelName(name).toLowerCase();

const MAX_QUOTED_LENGTH = 60;

/** A value, cut to fit into a sentence. */
export const shortened = (text: string): string =>
  text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH).trimEnd()}…` : text;

/** Matches a sentence that names a mutation, an argument or a query, which is no help to a user of the explorer. */
const API_HINT = /"(?:splitEntity|overrule|reviewVersion|seen)"|setDocumentClass|the query "|field "decisions"/;

/** An error message without such sentences. The first gives the cause, and always stays. */
export const withoutApiHints = (message: string): string =>
  message
    .split(/(?<=\.) (?=\p{Lu})/u)
    .filter((sentence, i) => i === 0 || !API_HINT.test(sentence))
    .join(' ');
