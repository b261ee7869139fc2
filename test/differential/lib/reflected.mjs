// Readings of the reflection that every host needs.

// The bind groups of a pipeline made of the given entry point.
export const bindGroupsOf = (reflection, entryPoint) => entryPoint.bindGroups ?? reflection.bindGroups ?? [];

// The attribute that a varying needs on the other stage. Defaults are left out, as the translator leaves them out:
// wgpu takes two spellings of one interpolation for a mismatch.
export function interpolationOf({ interpolation = 'perspective', sampling = 'center' }) {
  if (!['center', 'first'].includes(sampling)) return `@interpolate(${interpolation}, ${sampling})`;
  return interpolation === 'perspective' ? '' : `@interpolate(${interpolation})`;
}
