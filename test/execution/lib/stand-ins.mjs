// Rewrites what Dawn over SwiftShader cannot run, or runs wrongly, into WGSL that means the same.

const STAND_INS = {
  // Holds only while every value is exact in f16, and none lies in a buffer.
  'shader-f16': (code) =>
    code
      .replace('enable f16;', '')
      .replace(/\bf16\b/g, 'f32')
      .replace(/\b(vec\d|mat\dx\d|\d[\d.]*(?:e[+-]?\d+)?)h\b/g, '$1f'),
  // Each source goes to a target of its own.
  'dual-source-blending': (code) =>
    code.replace('enable dual_source_blending;', '').replace(/@location\(0\)\s*@blend_src\((\d)\)/g, '@location($1)'),
};

export function withStandIns({ code, reflection }) {
  const features = reflection.requiredFeatures;
  return {
    code: features.reduce((text, feature) => STAND_INS[feature]?.(text) ?? text, code),
    reflection: { ...reflection, requiredFeatures: features.filter((feature) => !STAND_INS[feature]) },
  };
}
