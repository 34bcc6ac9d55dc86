/** The compiled core, which bundle.js puts in. */
declare module "module.wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
