export { OutputFile, writeStream, writeTogether, writeWhole } from './output-file.ts';
export { isAsWritten, keepReceipt, type OutputKind } from './receipts.ts';
