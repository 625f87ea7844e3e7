// Empty on purpose. tsconfig.portable.json gives this to any package that asks for Node's types,
// which would otherwise let `Buffer` and `process` into the code that also runs in a browser.
export {};
