import fc from 'fast-check';

const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

/** Functions from a text to the bytes that some editor would save for it. */
export const waysToSave = fc
  .tuple(fc.constantFrom(...ENCODINGS), fc.constantFrom('\n', '\r\n', '\r'), fc.constantFrom('NFC', 'NFD'))
  .map(
    ([encode, lineEnd, form]) =>
      (text) =>
        encode(text.replaceAll('\n', lineEnd).normalize(form)),
  );
