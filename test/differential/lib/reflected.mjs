// Readings of the reflection that every host needs.

// The bind groups of a pipeline made of the given entry point.
export const bindGroupsOf = (reflection, entryPoint) => entryPoint.bindGroups ?? reflection.bindGroups ?? [];

// The attribute that a varying needs on the other stage.
export function interpolationOf({ interpolation, sampling }) {
  return interpolation ? `@interpolate(${[interpolation, sampling].filter(Boolean).join(', ')})` : '';
}
