export { encodeTdf, keepTdfSections, NeedsUtf8Error, removeTdfKey, setTdfValue } from './edit.ts';
export {
  checkTdfSize,
  parseTdf,
  TDF_LIMITS,
  type TdfDocument,
  type TdfFault,
  type TdfField,
  type TdfSection,
} from './parse.ts';
export { appendTdfSections, commentsIn, editTdfSections, removeTdfSections } from './sections.ts';
export { findField, findSection, readFlag, readFloat, readInteger } from './values.ts';
