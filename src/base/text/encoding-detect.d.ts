// The package's main entry adds 41 kB of Japanese tables to a page, and this file needs none of them.
// It is not a promised entry, so package.json pins the version.
declare module 'encoding-japanese/src/encoding-detect.js' {
  export function isUTF8(bytes: Uint8Array): boolean;
  export function isUTF16(bytes: Uint8Array): boolean;
  export function isUTF16BE(bytes: Uint8Array): boolean;
}
