// What ../build.js puts into the bundle.
declare const BUILT: {
  version: string;
  /** Whether the package was built with glslang. Without it, the examples are SPIR-V. */
  hasGlsl: boolean;
  optionTable: readonly import('spirv2wgsl').OptionInfo[];
  /** What each name of `--allow` changes. */
  approximations: Record<string, string>;
  examples: { title: string; workspace: import('./workspace-format.js').StoredWorkspace }[];
};
