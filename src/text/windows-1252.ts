// Our own table, because no engine has an encoder and Node 20's decoder gives Latin-1 instead.

/** Bytes 0x80 to 0x9F. The five that are unassigned stand for themselves, so nothing is lost. */
const HIGH_CHARACTERS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const UNITS_PER_CALL = 8192;

/** One character for each number, whatever it is. */
export function fromCodeUnits(units: Uint8Array | Uint16Array): string {
  let text = '';
  for (let at = 0; at < units.length; at += UNITS_PER_CALL) {
    text += Reflect.apply(String.fromCharCode, null, units.subarray(at, at + UNITS_PER_CALL));
  }
  return text;
}

export function decodeWindows1252(bytes: Uint8Array): string {
  return fromCodeUnits(bytes).replace(
    /[\x80-\x9f]/g,
    (character) => HIGH_CHARACTERS[character.charCodeAt(0) - 0x80],
  );
}

/** Gives nothing if the text has a character that the code page lacks. */
export function encodeWindows1252(text: string): Uint8Array | undefined {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const isLatin = code < 0x80 || (code >= 0xa0 && code <= 0xff);
    const high = isLatin ? 0 : HIGH_CHARACTERS.indexOf(text[at]);
    if (high < 0) return undefined;
    bytes[at] = isLatin ? code : 0x80 + high;
  }
  return bytes;
}
