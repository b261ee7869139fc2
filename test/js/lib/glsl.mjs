// Whether the package was built with glslang. `test/js/run --without-glsl` leaves it out, and counts the tests that need it.
export const hasGlsl = process.env.SPIRV2WGSL_WITHOUT_GLSL !== '1';
export const needsGlsl = { skip: !hasGlsl && 'needs glslang, which --without-glsl left out' };
