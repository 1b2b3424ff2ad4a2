// tools/pack.mjs fills these two in.
declare const PARTS: { file: string; bytes: number }[];
declare module "checker-program" {
  export default function load(settings: object): Promise<any>;
}

declare function importScripts(...addresses: string[]): void;

// site.cpp writes this. The last exercise is the one without a sheet or bounds.
declare const WRITE_DATA: {
  exercises: import("./checker.mjs").Exercise[];
  examples: { group: string; name: string; path: string; code: string }[];
};
