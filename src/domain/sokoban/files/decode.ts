const SNIFFED_BYTES = 4096;
const DECLARED_ENCODING = /^\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)/;
/** CR CR LF is what a CRLF file becomes when Windows converts it again. */
const LINE_END = /\r\r\n|\r\n?|[\u0085\u2028\u2029]/g;
/** Byte order marks (joined files have several), zero-width spaces, page breaks and the end mark of DOS. */
// eslint-disable-next-line no-control-regex
const INVISIBLE = /[\uFEFF\u200B\f\x1A]/g;

/** The text of a file, with LF for every line ending. */
export function decode(file: Uint8Array | string): string {
  const text = typeof file === 'string' ? file : decodeBytes(file);
  return text.replace(INVISIBLE, '').replace(LINE_END, '\n');
}

/** UTF-8 outranks a declaration: other encodings all but never pass for it, and editors leave declarations stale. */
function decodeBytes(bytes: Uint8Array): string {
  const head = bytes.subarray(0, SNIFFED_BYTES);
  const evident = markedEncoding(head) ?? unmarkedUtf16(head);
  if (evident) return decodeAs(evident, bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return decodeAs(declaredEncoding(head) ?? 'windows-1252', bytes);
  }
}

function decodeAs(encoding: string, bytes: Uint8Array): string {
  const decoder = new TextDecoder(encoding);
  // Unless it is streaming, Node 20 takes Windows-1252 for Latin-1, and makes controls of € and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function markedEncoding([first, second, third]: Uint8Array): string | null {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return first === 0xef && second === 0xbb && third === 0xbf ? 'utf-8' : null;
}

/** Boards are ASCII, which in UTF-16 has a zero in every other byte. Padding has zeros in both. */
function unmarkedUtf16(head: Uint8Array): string | null {
  let lean = 0;
  head.forEach((byte, index) => {
    if (byte === 0) lean += index % 2 === 1 ? 1 : -1;
  });
  if (Math.abs(lean) <= head.length / 16) return null;
  return lean > 0 ? 'utf-16le' : 'utf-16be';
}

/** What an XML declaration names, unless that is unknown or a form of Unicode that the bytes have ruled out. */
function declaredEncoding(head: Uint8Array): string | null {
  const label = DECLARED_ENCODING.exec(decodeAs('windows-1252', head))?.[1];
  if (!label) return null;
  try {
    const { encoding } = new TextDecoder(label);
    return encoding.startsWith('utf-') ? null : encoding;
  } catch {
    return null;
  }
}
