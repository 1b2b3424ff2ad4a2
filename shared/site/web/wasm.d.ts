// What the script that Emscripten writes gives us. shared/site/CMakeLists.txt chooses these parts.
interface WasmModule {
  ccall(name: string, result: "string", types: string[], values: (string | number)[]): string;
  ENV: Record<string, string>;
  FS: {
    chdir(path: string): void;
    mkdirTree(path: string): void;
    readFile(path: string, options: { encoding: "utf8" }): string;
    unlink(path: string): void;
    writeFile(path: string, data: string | Uint8Array): void;
  };
}

declare const loadEngine: {
  (options: { wasmBinary: ArrayBuffer; preRun: ((wasm: WasmModule) => void)[] }): Promise<WasmModule>;
  /** In base64. .cmake/site.sh adds it. */
  gzippedWasm: string;
};
