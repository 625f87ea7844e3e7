// Changes a JSON file's text no more than its value has changed, so that comments and layout stay.
import { createScanner, getNodeValue, type Node, parseTree } from 'jsonc-parser';
import { blankFence } from './decode.ts';
import { formatJson } from './json.ts';

/** A key and its value, or an entry of a list, with the text on either side up to the commas. */
interface Slot {
  readonly lead: string;
  /** The key and the colon. */
  readonly label: string;
  readonly key: string | undefined;
  readonly node: Node;
  readonly trail: string;
  /** A comment that ends its line, after any comma. */
  readonly note: string;
}

/** What is in a container besides its slots. */
interface Frame {
  /** A comment that ends the line of the opening bracket. */
  readonly note: string;
  readonly hasLastComma: boolean;
  /** From the last slot to the closing bracket. */
  readonly closing: string;
}

const isContainer = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;
const isSame = (node: Node, value: unknown): boolean =>
  JSON.stringify(getNodeValue(node)) === JSON.stringify(value);

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

/** The comments from `offset` to the end of its line, if nothing else is there. */
function noteAt(text: string, offset: number): string {
  const note = /(?:[ \t]*\/\*(?:(?!\*\/).)*\*\/)*(?:[ \t]*\/\/.*)?(?=\r?\n)/y;
  note.lastIndex = offset;
  return note.exec(text)?.[0] ?? '';
}

function slotsOf(text: string, container: Node): [Slot[], Frame] {
  const scanner = createScanner(text, true);
  const openingNote = noteAt(text, container.offset + 1);
  let from = container.offset + 1 + openingNote.length;
  let hasComma = false;
  const slots = (container.children ?? []).map((child): Slot => {
    const [key, node] = child.type === 'property' ? (child.children as Node[]) : [undefined, child];
    const [lead, end] = [text.slice(from, child.offset), node.offset + node.length];
    scanner.setPosition(end);
    scanner.scan();
    hasComma = text[scanner.getTokenOffset()] === ',';
    const commaAt = hasComma ? scanner.getTokenOffset() : end;
    const note = noteAt(text, commaAt + Number(hasComma));
    from = commaAt + Number(hasComma) + note.length;
    const label = text.slice(child.offset, node.offset);
    return { lead, label, key: key?.value, node, trail: text.slice(end, commaAt), note };
  });
  const closing = text.slice(from, container.offset + container.length);
  return [slots, { note: openingNote, hasLastComma: hasComma, closing }];
}

/** Lists are matched from both ends, so one that gains or loses entries keeps the others' text. */
function pairUp(slots: readonly Slot[], value: object): [Slot | undefined, string, unknown][] {
  if (!Array.isArray(value)) {
    return Object.entries(value)
      .filter(([, item]) => item !== undefined)
      .map(([key, item]) => [
        slots.find((slot) => slot.key === key),
        `${JSON.stringify(key)}: `,
        item,
      ]);
  }
  const fewest = Math.min(slots.length, value.length);
  let [head, tail] = [0, 0];
  while (head < fewest && isSame(slots[head].node, value[head])) head++;
  while (head + tail < fewest && isSame((slots.at(-1 - tail) as Slot).node, value.at(-1 - tail)))
    tail++;
  return value.map((item, index) => {
    if (index >= value.length - tail) return [slots.at(index - value.length), '', item];
    return [index < slots.length - tail ? slots[index] : undefined, '', item];
  });
}

function rewrite(text: string, node: Node, value: unknown): string {
  if (isSame(node, value)) return text.slice(node.offset, node.offset + node.length);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const fresh = (item: unknown, indent: string): string =>
    formatJson(item, indent).replaceAll('\n', lineEnd);
  const type = Array.isArray(value) ? 'array' : 'object';
  if (!isContainer(value) || node.type !== type || !node.children?.length)
    return fresh(value, indentAt(text, node.offset));
  const [slots, frame] = slotsOf(text, node);
  const pairs = pairUp(slots, value);
  if (pairs.length === 0) return fresh(value, '');
  const last = slots[slots.length - 1];
  const indent = indentAt(text, last.node.offset);
  const isOnLines = slots.some(({ lead }) => lead.includes('\n'));
  let [written, note] = [text[node.offset], frame.note];
  const write = (next: string): void => {
    // Whatever follows a comment on its line would become part of it.
    written += note + (note && !/^\r?\n/.test(next) ? lineEnd + indent : '') + next;
  };
  for (const [index, [slot, label, item]] of pairs.entries()) {
    const usualLead = isOnLines ? lineEnd + indent : index === 0 && type === 'array' ? '' : ' ';
    const lead = slot && (isOnLines || slot.lead.trim()) ? slot.lead : usualLead;
    const body = slot
      ? slot.label + rewrite(text, slot.node, item) + slot.trail
      : label + fresh(item, indent);
    write(lead + body + (index < pairs.length - 1 || frame.hasLastComma ? ',' : ''));
    note = slot?.note ?? '';
  }
  write(frame.closing);
  return written;
}

/** `text` has to be sound JSON, as `parseJson` takes it. */
export function rewriteJson(text: string, value: unknown): string {
  const root = parseTree(blankFence(text), [], { allowTrailingComma: true }) as Node;
  return (
    text.slice(0, root.offset) + rewrite(text, root, value) + text.slice(root.offset + root.length)
  );
}
