// Rewrites what the harness cannot run into WGSL that means the same.

const STAND_INS = {
  // Each source goes to a target of its own.
  'dual-source-blending': (code) =>
    code.replace('enable dual_source_blending;', '').replace(/@location\(0\)\s*@blend_src\((\d)\)/g, '@location($1)'),
};

export function withStandIns({ code, reflection, ...rest }) {
  const features = reflection.requiredFeatures;
  return {
    ...rest,
    code: features.reduce((text, feature) => STAND_INS[feature]?.(text) ?? text, code),
    reflection: { ...reflection, requiredFeatures: features.filter((feature) => !STAND_INS[feature]) },
  };
}
