const TYPE_NAMES: Record<string, string> = { IpcClass: 'IPC class' };

export const typeName = (type: string): string => TYPE_NAMES[type] ?? type;

/** `power_dissipation` is "Power dissipation". */
export const labelName = (label: string): string =>
  label.charAt(0).toUpperCase() + label.slice(1).toLowerCase().replaceAll('_', ' ');

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Rounded down, so that only a certainty shows as 100%. */
export const percent = (share: number): string => `${Math.floor(share * 100)}%`;
