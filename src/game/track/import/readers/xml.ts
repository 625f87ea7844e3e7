import { Parser } from 'htmlparser2';
import { InputError, lineAt } from '../../../../base/text/index.ts';
import { quoted } from '../source.ts';

const MAX_DEPTH = 200;
/** Ten for each point that a file may hold. */
const MAX_KEPT_TAGS = 2_000_000;
const NO_ATTRIBUTES = {};

export interface XmlElement {
  /** In lower case, and without its prefix. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  /** Absent if there are none, which saves an array for most tags of a long log. */
  children?: XmlElement[];
  /** Empty if it has children. */
  text: string;
  /** The offset of its opening tag. */
  readonly start: number;
}

const withoutPrefix = (tag: string): string => tag.slice(tag.indexOf(':') + 1).toLowerCase();

export function childrenOf(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children?.filter((child) => child.name === name) ?? [];
}

export function textOf(parent: XmlElement | undefined, name: string): string | undefined {
  return childrenOf(parent, name).at(0)?.text.trim() || undefined;
}

/** The name of the first tag, which tells the format. */
export function rootName(text: string): string | undefined {
  let name: string | undefined;
  const onopentagname = (tag: string): void => {
    name = withoutPrefix(tag);
    parser.pause();
  };
  const parser = new Parser({ onopentagname }, { xmlMode: true });
  parser.write(text);
  return name;
}

/**
 * With `wanted`, only the root and the tags of those names are kept, each as a child of the nearest
 * kept tag around it. Most of a log is sensor readings, which then take no memory.
 */
export function parseRoot(text: string, wanted?: readonly string[]): XmlElement | null {
  let root: XmlElement | null = null;
  let keptTags = 0;
  let lastOpenedEnd = -1;
  const open: { kept: XmlElement; isKept: boolean }[] = [];
  const refuse = (message: string): never => {
    throw new InputError(message, { line: lineAt(text, parser.startIndex) });
  };
  const onopentag = (tag: string, given: Record<string, string>): void => {
    if (open.length >= MAX_DEPTH)
      refuse(`tags are nested over ${MAX_DEPTH} deep; look for unclosed ones`);
    const [name, parent] = [withoutPrefix(tag), open.at(-1)?.kept];
    lastOpenedEnd = parser.endIndex;
    if (parent && wanted?.includes(name) === false) {
      open.push({ kept: parent, isKept: false });
      return;
    }
    if (++keptTags > MAX_KEPT_TAGS)
      refuse(`the file has over ${MAX_KEPT_TAGS} tags; keep only the circuit`);
    const attributes = Object.keys(given).length > 0 ? given : NO_ATTRIBUTES;
    const kept = { name, attributes, text: '', start: parser.startIndex };
    if (parent) {
      if (parent.children) parent.children.push(kept);
      else parent.children = [kept];
      parent.text = '';
    } else if (root) refuse('a second document starts here; keep one in a file');
    root ??= kept;
    open.push({ kept, isKept: true });
  };
  const ontext = (piece: string): void => {
    const inner = open.at(-1);
    if (inner?.isKept && !inner.kept.children) inner.kept.text += piece;
  };
  // The parser mends a tag that is left open by closing it, as it closes an empty one like <a/>.
  const onclosetag = (tag: string, isImplied: boolean): void => {
    if (isImplied && parser.endIndex !== lastOpenedEnd) {
      refuse(`not valid XML (${quoted(tag)} is never closed); mend it, or export the file again`);
    }
    open.pop();
  };
  const parser = new Parser({ onopentag, ontext, onclosetag }, { xmlMode: true });
  parser.end(text);
  return root;
}

/** A number that a tag or an attribute must give. `element` is where a fault is reported. */
export function numberIn(
  text: string,
  element: XmlElement,
  name: string,
  given: string | undefined,
): number {
  const value = Number(given?.trim().replace(',', '.') || Number.NaN);
  if (Number.isFinite(value)) return value;
  const cause = given === undefined ? 'is missing' : `is ${quoted(given)}`;
  throw new InputError(`this point's ${name} ${cause}; give a number`, {
    line: lineAt(text, element.start),
  });
}

/** The height in a child tag. Loggers write NaN for one that they do not have. */
export function heightIn(text: string, point: XmlElement, name: string): number | undefined {
  const given = textOf(point, name);
  return /^(nan|null)?$/i.test(given ?? '') ? undefined : numberIn(text, point, 'height', given);
}
