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
}

const isContainer = (value: unknown): value is object =>
  typeof value === 'object' && value !== null;
const isSame = (node: Node, value: unknown): boolean =>
  JSON.stringify(getNodeValue(node)) === JSON.stringify(value);

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

/** Also gives what stands before the closing bracket. */
function slotsOf(text: string, container: Node): [Slot[], closing: string] {
  const scanner = createScanner(text, true);
  const children = container.children ?? [];
  let from = container.offset + 1;
  const slots = children.map((child, index): Slot => {
    const [key, node] = child.type === 'property' ? (child.children as Node[]) : [undefined, child];
    const [lead, end] = [text.slice(from, child.offset), node.offset + node.length];
    scanner.setPosition(end);
    scanner.scan();
    const commaAt = index < children.length - 1 ? scanner.getTokenOffset() : end;
    from = commaAt + 1;
    const label = text.slice(child.offset, node.offset);
    return { lead, label, key: key?.value, node, trail: text.slice(end, commaAt) };
  });
  return [slots, text.slice(from - 1, container.offset + container.length)];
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
  const [slots, closing] = slotsOf(text, node);
  const pairs = pairUp(slots, value);
  if (pairs.length === 0) return fresh(value, '');
  const last = slots[slots.length - 1];
  const indent = indentAt(text, last.node.offset);
  const isOnLines = slots.some(({ lead }) => lead.includes('\n'));
  const parts = pairs.map(([slot, label, item], index) => {
    const usualLead = isOnLines ? lineEnd + indent : index === 0 && type === 'array' ? '' : ' ';
    if (!slot) return usualLead + label + fresh(item, indent);
    const lead = isOnLines || slot.lead.trim() ? slot.lead : usualLead;
    return lead + slot.label + rewrite(text, slot.node, item) + slot.trail;
  });
  return text[node.offset] + parts.join(',') + closing;
}

/** `text` has to be sound JSON, as `parseJson` takes it. */
export function rewriteJson(text: string, value: unknown): string {
  const root = parseTree(blankFence(text), [], { allowTrailingComma: true }) as Node;
  return (
    text.slice(0, root.offset) + rewrite(text, root, value) + text.slice(root.offset + root.length)
  );
}
