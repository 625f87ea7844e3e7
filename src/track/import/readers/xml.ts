import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../../../text/index.ts';

export const localName = ({ name }: XmlElement): string => name.replace(/^.*:/, '').toLowerCase();

export function childrenOf(parent: XmlElement | undefined, name: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (child): child is XmlElement => child instanceof XmlElement && localName(child) === name,
  );
}

export function textOf(parent: XmlElement | undefined, name: string): string | undefined {
  return childrenOf(parent, name).at(0)?.text.trim() || undefined;
}

export function parseRoot(text: string): XmlElement | null {
  // XML forbids blank lines before its declaration, but pasting often leaves some.
  const body = text.replace(/^\s*<\?xml[^>]*\?>/, (head) => head.replace(/[^\n]/g, ' '));
  try {
    return parseXml(body, { includeOffsets: true, ignoreUndefinedEntities: true }).root;
  } catch (error) {
    if (error instanceof RangeError) {
      throw new InputError('tags are nested thousands deep; look for unclosed ones');
    }
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.split(' (line')[0].slice(0, 100);
    throw new InputError(`not valid XML (${cause}); mend it here, or export the file again`, {
      line: error.line,
    });
  }
}
