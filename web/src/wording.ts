const TYPE_NAMES: Record<string, string> = { IpcClass: 'IPC class' };

export const typeName = (type: string): string => TYPE_NAMES[type] ?? type;

/** `power_dissipation` is "Power dissipation". */
export function labelName(label: string): string {
  const words = label
    .toLowerCase()
    .replace(/^mention_(.*)/, '$1 mentioned')
    .replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Rounded down, so that only a certainty shows as 100%. */
export const percent = (share: number): string => `${Math.floor(share * 100)}%`;
